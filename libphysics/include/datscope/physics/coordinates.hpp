// Places on the map. There are no world coordinates: a position is relative to its own landblock, indoors too, and two
// landblocks are related on demand.
#pragma once

#include <optional>

#include "datscope/dat/ids.hpp"
#include "datscope/physics/geometry.hpp"

namespace datscope {

inline constexpr double landblock_size = 192;
inline constexpr double landcell_size = 24;

/// The frame is relative to the south-west corner of the cell's landblock.
struct Position {
    CellId cell;
    Frame frame;
};

/// Add this to a point of `from`'s coordinates to have it in `to`'s.
inline DVec3 block_offset(LandblockId to, LandblockId from) {
    return {landblock_size * (from.x() - to.x()), landblock_size * (from.y() - to.y()), 0};
}

/// The landcell in column `x` and row `y` of the whole map, or 0 off the map.
inline CellId landcell_at_grid(int x, int y) {
    if (x < 0 || y < 0) return {};
    const std::optional<LandblockId> block = LandblockId::at(x / 8, y / 8);
    return block ? CellId::landcell(*block, x % 8, y % 8) : CellId();
}

inline int grid_x(CellId landcell) {
    return 8 * landcell.landblock().x() + landcell.column();
}

inline int grid_y(CellId landcell) {
    return 8 * landcell.landblock().y() + landcell.row();
}

struct OutdoorPoint {
    CellId cell;  ///< The landcell under the point, present or not.
    Vec3 point;   ///< In that cell's landblock.
};

/// Finds the landcell under a point given in `block`, which may lie outside it. Nothing if that is off the map.
std::optional<OutdoorPoint> normalise_outdoors(LandblockId block, const Vec3& point);

}  // namespace datscope
