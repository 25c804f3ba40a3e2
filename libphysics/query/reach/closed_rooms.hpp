// The rooms that a search did not get into, and the portals at which it stopped.
#pragma once

#include "libphysics/query/reach/floor_graph.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// A portal from what was reached to what was not. A cell of 0 is the outdoors.
struct ShutOpening {
    CellId from;
    CellId to;
    SpotId nearest = 0;
    DVec3 beyond{0};  ///< A point just through it, in the graph's landblock.
};

/// Of the buildings' portals, only those within `radius` of the first spot.
std::vector<ShutOpening> shut_openings(CellLocator& cells, const FloorGraph& graph, double radius);

/// Those behind the openings, and in a dungeon its other parts too. In the order of `ReachAnswer::unreached`.
std::vector<UnreachedRooms> unreached_rooms(CellLocator& cells, const FloorGraph& graph, double radius, Walker& walker);

/// The rule of `ReachAnswer::trapped`, for a complete search that got to no bound.
bool is_trapped(CellLocator& cells, const ReachAnswer& answer);

}  // namespace datscope
