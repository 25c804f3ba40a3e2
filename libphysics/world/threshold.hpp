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

    DVec3 middle() const { return (from + to) / 2.0; }
};

/// So many metres inside the room. Nothing for a hatch, which nobody walks through.
std::optional<Threshold> threshold_of(const Room& room, const RoomPortal& portal, double inside);

/// In the room's landblock.
std::vector<DVec3> portal_corners(const Room& room, const RoomPortal& portal);
/// Their mean. The portal has a plane.
DVec3 portal_middle(const Room& room, const RoomPortal& portal);

}  // namespace datscope
