// Whether portals lead to each room.
#pragma once

#include "datscope/physics/landblock.hpp"
#include "libphysics/audit/layout/layout_finding.hpp"

namespace datscope {

/// Adds an `unreachable_room` for each that no portals lead to from a building, or from the dungeon's main part: the
/// largest set of rooms that all lead to one another, and of which none is seen from outside.
void check_room_network(const LandblockStructure& block, LayoutFindings& findings);

}  // namespace datscope
