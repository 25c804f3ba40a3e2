// Building the three stages of a landblock. World caches what these give.
#pragma once

#include "datscope/physics/world.hpp"

namespace datscope {

LandblockStructure build_structure(const World& world, LandblockId id);
LandblockObjects build_landblock_objects(const World& world, LandblockId id);
LandblockLists build_lists(const World& world, LandblockId id);

}  // namespace datscope
