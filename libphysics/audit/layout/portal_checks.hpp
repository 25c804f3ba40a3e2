// Whether each portal leads to what is behind it.
#pragma once

#include "datscope/physics/landblock.hpp"
#include "libphysics/audit/layout/layout_finding.hpp"

namespace datscope {

/// Whether `check_portals` would have to compare more pairs than any real landblock comes near.
bool has_too_many_portals(const LandblockStructure& block);

/// Adds `portal_gap`, `portal_miswired`, `portal_to_nowhere` and `neighbour_not_visible`, of rooms and of buildings. A
/// gap is added for both of its sides.
void check_portals(const LandblockStructure& block, LayoutFindings& findings);

}  // namespace datscope
