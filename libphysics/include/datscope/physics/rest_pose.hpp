// How a server's object holds its parts while nothing moves (docs/model/server.md 2).
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "datscope/dat/motion_table.hpp"
#include "datscope/physics/model.hpp"

namespace datscope {

/// What the server says of an object's pose. As it stands, it asks for the Setup's own.
struct PoseRequest {
    RecordId motion_table;  ///< The weenie's. A Setup's default table poses nothing.
    std::uint32_t command = motion_command::ready;
    std::int32_t placement = Placement::resting_key;

    friend auto operator<=>(const PoseRequest&, const PoseRequest&) = default;
};

/// What a server does to a door and its physics state.
inline void swing_door(PoseRequest& pose, std::uint32_t& state, bool open) {
    pose.command = open ? motion_command::on : motion_command::off;
    state = open ? state | physics_state::ethereal : state & ~physics_state::ethereal;
}

/// From `World::rest_pose`.
struct RestPose {
    PoseRequest request;
    RecordId animation;                 ///< 0 if the frames are a placement's.
    std::uint32_t animation_frame = 0;  ///< From 0.
    std::vector<Frame> part_frames;     ///< Relative to the object. There can be fewer than it has parts.
    bool lacks_table = false;           ///< The request names one that is absent or unreadable.
};

}  // namespace datscope
