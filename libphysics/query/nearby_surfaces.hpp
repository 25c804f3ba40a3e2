// What is solid around a place, whether or not it can be seen.
#pragma once

#include "datscope/physics/answers.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// Indoors, the rooms' polygons take the place of terrain and buildings. `radius` is in metres, and limits `nearby` and
/// `nearest_wall`. The server's object with `own_guid` is left out.
NearbySurfaces look_around(CellLocator& cells, const Position& place, double radius, std::uint32_t own_guid = 0);

}  // namespace datscope
