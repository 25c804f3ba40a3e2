// From the chain of spots that got to the goal to a query that does.
#pragma once

#include "libphysics/query/reach/floor_graph.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// `resolver` is not the walker's, and what was added to it is replaced. Fails only if a query is past a limit.
Result<Route> route_to(CellLocator& cells, Resolver& resolver, Walker& walker, const FloorGraph& graph, SpotId last,
                       const ReachQuery& query, const ReachAnswer& answer);

}  // namespace datscope
