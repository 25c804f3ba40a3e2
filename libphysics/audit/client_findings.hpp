// The findings on a client's objects and rooms, which snapshots, logs and predictions share.
#pragma once

#include <optional>

#include "libphysics/audit/departures/explain.hpp"
#include "libphysics/audit/finding.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// `about` names the object or room, whose right frame is `retail`. The client, centred on `center`, has it `shift`
/// further on.
Finding stale_frame(Finding about, const Frame& retail, const DVec3& shift, LandblockId center);

/// Likewise for a frame that is wrong in any other way.
Finding misplaced(Finding about, const Frame& retail, const Frame& client);

/// The DATs have no such EnvCell. `frame`, in the cell's landblock, is the client's if that is known.
Finding phantom_cell(CellLocator& cells, CellId cell, const std::optional<Frame>& frame);

/// An object that only the client has. `frame`, in `block`, is the client's if that is known.
Finding phantom_object(CellLocator& cells, LandblockId block, RecordId model, const std::optional<Frame>& frame);

/// Names the departure by which a client has an object that retail does not create. For one landblock.
class KeptObjects {
public:
    /// `place` is the origin of the object or of one of its shapes; `model` is 0 if it is not known.
    Suspects rule_that_keeps(CellLocator& cells, const LandblockObjects& block, RecordId model, const Vec3& place);

private:
    std::optional<std::vector<KeptObject>> kept_;
};

/// A solid object that the client lacks, with the departure that would explain it.
Finding missing_object(CellLocator& cells, const LandblockStructure& block, const Object& object);

/// `phantom_shape`, `missing_shape` or `wrong_shape` about retail's object, if the two lists differ.
std::optional<Finding> judge_shapes(const Object& object, std::span<const Shape> retail, std::span<const Shape> client);

/// `wrong_cells`, if the client's cells, in any order and with any repeats, are not the object's.
std::optional<Finding> judge_cells(const Object& object, std::span<const CellId> client);

}  // namespace datscope
