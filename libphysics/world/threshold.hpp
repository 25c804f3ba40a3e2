// Where a player steps through a portal.
#pragma once

#include <optional>

#include "datscope/physics/room.hpp"

namespace datscope {

/// The foot of an upright portal: a level line in the room's landblock.
struct Threshold {
    DVec3 from;
    DVec3 to;
    DVec3 inward;  ///< Level, and of unit length.
};

/// So many metres inside the room. Nothing for a hatch, which nobody walks through.
std::optional<Threshold> threshold_of(const Room& room, const RoomPortal& portal, double inside);

}  // namespace datscope
