// Whether each portal leads to what is behind it.
#pragma once

#include "datscope/physics/landblock.hpp"
#include "libphysics/audit/layout/layout_finding.hpp"

namespace datscope {

/// Adds `portal_gap`, `portal_miswired`, `portal_to_nowhere` and `neighbour_not_visible`, of rooms and of buildings. A
/// gap is added for both of its sides.
void check_portals(const LandblockStructure& block, LayoutFindings& findings);

}  // namespace datscope
