// The findings on a transform that a client has stored, which snapshots and logs share (docs/model/ecosystem.md 4).
#pragma once

#include <optional>

#include "libphysics/audit/departures/departures.hpp"
#include "libphysics/audit/finding.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// The whole multiples of 192 m in x and y that are nearest to `difference`.
DVec3 whole_landblocks(const DVec3& difference);

/// The centre under which the corner of `block` lies at `corner`. Nothing if that is off the map.
std::optional<LandblockId> center_with_corner_at(LandblockId block, const DVec3& corner);

/// Where to go and look at a frame of `block`: in the cell that holds it, failing that in the landcell under it.
Position place_at(CellLocator& cells, LandblockId block, const Frame& frame);

/// In its landblock. The rooms of a building share its origin, which is in few of them.
DVec3 room_middle(const Room& room);

/// A finding with the room's id, landblock, origin and a place in it filled in.
Finding finding_about(const Room& room, std::string_view kind, Severity severity, std::string message);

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
    RuleSet rule_that_keeps(CellLocator& cells, const LandblockObjects& block, RecordId model, const Vec3& place);

private:
    std::optional<std::vector<KeptObject>> kept_;
};

/// A solid object that the client lacks, with the departure that would explain it.
Finding missing_object(CellLocator& cells, const LandblockStructure& block, const Object& object);

/// The number of the input's line that shows a finding.
Detail line_detail(std::uint64_t line);

}  // namespace datscope
