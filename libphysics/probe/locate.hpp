// Which cell really holds a place. The client looks only at the stated room and its visible list (docs/model/world.md
// 9.2); this looks at every room that could hold it.
#pragma once

#include <optional>
#include <vector>

#include "libphysics/world/cell_locator.hpp"
#include "libphysics/world/neighbours.hpp"

namespace datscope {

inline std::vector<LandblockId> landblocks_around(LandblockId middle) {
    return with_neighbours({middle});
}

/// Between the lines of a file, whose places can be all over the map.
inline void release_if_large(CellLocator& cells) {
    constexpr std::size_t max_landblocks = 64;
    if (cells.landblocks_held() > max_landblocks) cells.release();
}

/// It has rooms, and none of them is seen from outside.
bool is_dungeon(const LandblockStructure& block);

/// In its landblock, at height 0.
inline DVec3 landcell_middle(CellId landcell) {
    return landcell_size * DVec3(landcell.column() + 0.5, landcell.row() + 0.5, 0);
}

/// `frame` is in the landblock of `stated`, whose low word may be 0 for "somewhere in this landblock".
///
/// A room comes before the landcell under it, and the stated room before any other. A room holds a place if it holds
/// the point, or the centre of the foot of a player who stands there, by which the client goes. Nothing if the place is
/// outside every room of a dungeon, or over a landblock that the DATs lack.
std::optional<Position> locate(CellLocator& cells, CellId stated, const Frame& frame);

/// The terrain's height at a point of a landcell's landblock. Nothing if the cell is not present or not under it.
std::optional<double> terrain_height(const CellRef& landcell, double x, double y);

}  // namespace datscope
