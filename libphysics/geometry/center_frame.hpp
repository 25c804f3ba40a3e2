// A client's world frame, whose origin is the south-west corner of one landblock (docs/model/ecosystem.md 4).
#pragma once

#include <cmath>
#include <optional>

#include "datscope/physics/coordinates.hpp"

namespace datscope {

/// A point of `block`, as a client centred on `center` has it.
inline Vec3 to_center_frame(const Vec3& local, LandblockId block, LandblockId center) {
    return narrow(wide(local) + block_offset(center, block));
}

/// A point of a client centred on `center`, relative to `block`.
inline Vec3 from_center_frame(const Vec3& world, LandblockId block, LandblockId center) {
    return narrow(wide(world) - block_offset(center, block));
}

/// The whole multiples of 192 m in x and y that are nearest to `difference`.
inline DVec3 whole_landblocks(const DVec3& difference) {
    // Adding 0 turns -0 into 0.
    const auto rounded = [](double length) { return std::round(length / landblock_size) * landblock_size + 0.0; };
    return {rounded(difference.x), rounded(difference.y), 0};
}

/// The centre under which the corner of `block` lies at `corner`. Nothing if that is off the map.
inline std::optional<LandblockId> center_with_corner_at(LandblockId block, const DVec3& corner) {
    constexpr double map_size = landblock_size * LandblockId::per_side;
    if (!(std::abs(corner.x) <= map_size && std::abs(corner.y) <= map_size)) return std::nullopt;
    const DVec3 blocks = whole_landblocks(corner) / landblock_size;
    return LandblockId::at(block.x() - static_cast<int>(blocks.x), block.y() - static_cast<int>(blocks.y));
}

}  // namespace datscope
