// Building the first and the last stage of a landblock; object_maker.hpp has the second. World caches what they give.
#pragma once

#include "datscope/physics/world.hpp"

namespace datscope {

LandblockStructure build_structure(const World& world, LandblockId id);
LandblockLists build_lists(const World& world, LandblockId id);

}  // namespace datscope
