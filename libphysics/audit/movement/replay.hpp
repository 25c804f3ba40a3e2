// One move that a client recorded, made again by the retail model.
#pragma once

#include <string_view>
#include <vector>

#include "datscope/physics/explanation.hpp"
#include "datscope/physics/resolver.hpp"

namespace datscope {

struct RecordedMove {
    Mover mover;
    MoverState start;
    /// The record says that the mover is on the ground, but not on which plane.
    bool ground_unknown = false;
    Vec3 target;  ///< In the landblock of the start.
    /// As far as a record gives it: the position, the collision normal, and `on_walkable` for "on the ground".
    MoveResult client;
};

enum class Disagreement : std::uint8_t { position, cell, on_ground, collision_normal };

struct ReplayedMove {
    MoveResult retail;
    float distance = 0;  ///< Metres between the two ends.
    std::vector<Disagreement> disagreements;
    Explanation explanation;  ///< Only if there are disagreements.
};

struct ReplayOptions {
    double tolerance = 0.01;  ///< Metres.
    bool trace = false;
};

/// Each move starts from the client's own state, so one difference does not carry over into the next.
Result<ReplayedMove> replay(Resolver& resolver, const RecordedMove& move, const ReplayOptions& options);

/// The client met something where the retail model met nothing of the kind, as it would at a door or a creature.
bool suggests_server_object(const RecordedMove& move, const ReplayedMove& replayed);

std::string_view name_of(Disagreement disagreement);

}  // namespace datscope
