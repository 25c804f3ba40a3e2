// A portal that a player walks through if no object is in the way.
#pragma once

#include "libphysics/audit/layout/trial_player.hpp"
#include "libphysics/world/threshold.hpp"

namespace datscope {

struct Gateway {
    static constexpr double through_depth = 0.3;  ///< Metres past its plane at which a player is through.

    const RoomPortal* portal = nullptr;
    Threshold foot;
    std::vector<CellId> beyond;          ///< The cell behind it and those that this opens into, with 0 for outdoors.
    std::vector<MoverState> approaches;  ///< Where the player gets by walking out. Never empty.

    /// Metres inside the room.
    double depth_of(const DVec3& point) const { return glm::dot(point - foot.from, foot.inward); }
    /// As far as a trial may go outside the room.
    bool is_near(const DVec3& point) const;
    /// The same, and not behind a wall or on another storey.
    bool is_near_outside(const DVec3& point, CellId cell) const;
};

/// Nothing for a hatch, a window, or a portal to no cell. `bare` meets no listed object.
std::optional<Gateway> gateway_of(const LandblockStructure& block, const Room& room, const RoomPortal& portal,
                                  TrialPlayer& bare);

/// Whether `bare` walks out through it, and in again.
bool is_walked_both_ways(const LandblockStructure& block, const Room& room, const RoomPortal& portal,
                         TrialPlayer& bare);

}  // namespace datscope
