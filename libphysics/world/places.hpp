// Positions to send someone to, for things that have none of their own.
#pragma once

#include "datscope/physics/coordinates.hpp"
#include "datscope/physics/room.hpp"

namespace datscope {

/// On the floor in the middle of a room. A room's own origin is often outside it: a building's rooms share its frame.
Position place_in(const Room& room);

/// `frame` is in `block`. Without a cell, the position is that in the landcell under it, in whichever landblock.
Position place_of(LandblockId block, CellId cell, const Frame& frame);

}  // namespace datscope
