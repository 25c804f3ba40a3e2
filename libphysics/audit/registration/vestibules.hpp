// Rooms in which a player can touch the wall of the next. Retail tests every cell that the mover's spheres touch; a
// client that tests only the current one does not see that wall.
#pragma once

#include <vector>

#include "datscope/physics/landblock.hpp"
#include "libphysics/audit/finding.hpp"

namespace datscope {

/// One note for each neighbour whose wall a sphere of the player's size can touch from the floor of `room`:
/// `vestibule` if nothing of the room's own holds it back, and `vestibule_edge` if its own wall is met there too.
/// The floor is tried along each upright portal, about every 10 cm.
void note_vestibules(const LandblockStructure& block, const Room& room, std::vector<Finding>& findings);

}  // namespace datscope
