// The rooms in which an edit can change what happens to a player.
#pragma once

#include <set>
#include <span>

#include "datscope/physics/landblock.hpp"

namespace datscope {

/// Those within four portals of a changed room, or of an exit by a changed landcell. `changed` is ascending.
std::set<CellId> rooms_near(const LandblockStructure& block, std::span<const CellId> changed);

}  // namespace datscope
