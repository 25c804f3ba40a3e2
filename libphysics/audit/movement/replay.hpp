// One move that a client recorded, made again by the retail model.
#pragma once

#include <string_view>
#include <vector>

#include "datscope/physics/explanation.hpp"
#include "datscope/physics/resolver.hpp"

namespace datscope {

/// Which parts of its result a record gives, besides the position. What it leaves out is not judged.
struct RecordedParts {
    bool cell = true;
    bool on_ground = true;
    bool hit = true;     ///< Whether there is a collision normal.
    bool normal = true;  ///< Its direction.
};

struct RecordedMove {
    Mover mover;
    MoverState start;
    /// The record says that the mover is on the ground, but not on which plane.
    bool ground_unknown = false;
    Vec3 target;  ///< In the landblock of the start.
    /// As far as a record gives it: the position, the collision normal, and `on_walkable` for "on the ground".
    MoveResult client;
    RecordedParts parts{};
    /// Metres by which printing may have moved each coordinate. The move agrees if it does from any such start.
    float rounding = 0;
    /// One that the client may have carried in, where the record does not say.
    std::optional<Vec3> possible_sliding_normal{};
};

enum class Disagreement : std::uint8_t { position, cell, on_ground, collision_normal };

/// Why retail differs from the client, which need not be why retail fell short of its own goal.
struct DifferenceCause {
    enum class Kind : std::uint8_t {
        rule,             ///< Retail applied the rule of `event`, and the client's end does not show that.
        client_obstacle,  ///< The client met something that retail did not, as it would at a door or a creature.
        other_cell,       ///< They end at one point, and name different cells.
        unknown,
    };

    Kind kind = Kind::unknown;
    std::optional<Event> event{};
};

struct ReplayedMove {
    MoveResult retail;
    float distance = 0;  ///< Metres between the two ends.
    std::vector<Disagreement> disagreements;
    // Only if there are disagreements:
    Explanation explanation;
    DifferenceCause cause{};
};

struct ReplayOptions {
    double tolerance = 0.01;  ///< Metres.
    bool trace = false;
};

/// Each move starts from the client's own state, so one difference does not carry over into the next.
Result<ReplayedMove> replay(Resolver& resolver, const RecordedMove& move, const ReplayOptions& options);

/// The name of its rule, or of its kind.
std::string_view name_of(const DifferenceCause& cause);

std::string_view name_of(Disagreement disagreement);

}  // namespace datscope
