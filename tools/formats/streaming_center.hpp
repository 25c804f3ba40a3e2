// A client's world frame, whose origin is the south-west corner of one landblock (docs/model/ecosystem.md 4).
#pragma once

#include <optional>

#include "libphysics/world/cell_locator.hpp"

namespace datscope::tools {

/// A point of `block`, as a client centred on `center` has it.
inline Vec3 to_center_frame(const Vec3& local, LandblockId block, LandblockId center) {
    return narrow(wide(local) + block_offset(center, block));
}

/// A point of a client centred on `center`, relative to `block`.
inline Vec3 from_center_frame(const Vec3& world, LandblockId block, LandblockId center) {
    return narrow(wide(world) - block_offset(center, block));
}

/// The centre under which `world` is nearest to the point `local` of `block`. Nothing if that is off the map.
std::optional<LandblockId> infer_center(const Vec3& world, LandblockId block, const Vec3& local);

/// The centre under which `world` is in or near that cell. Nothing too for a room that the DATs lack.
std::optional<LandblockId> infer_center(CellLocator& cells, const Vec3& world, CellId cell);

}  // namespace datscope::tools
