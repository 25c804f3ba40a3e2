// Whether a player could be in a room at all, and at a point of it. The client never asks; we do before we name a room.
#pragma once

#include "datscope/physics/landblock.hpp"

namespace datscope {

enum class WayIn : std::uint8_t {
    building,  ///< Portals lead to it from a building.
    teleport,  ///< It is part of a dungeon: neither it nor a room that it leads to is seen from outside.
    none,      ///< A leftover, or a room whose building has been taken away.
};

WayIn way_into(const LandblockStructure& block, const Room& room);

/// Whether the first polygon straight below the point, of this room or of one that it opens into, faces up. A room's
/// volume can reach past its walls and its ceiling, and there it has no floor. The point is in the room's landblock.
bool has_floor_under(const LandblockStructure& block, const Room& room, const DVec3& point);

/// Square metres of its walkable polygons, seen from above.
double floor_area(const Room& room);

}  // namespace datscope
