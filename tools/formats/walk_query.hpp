// A `place` or `walk` query of `datprobe batch` (docs/model/queries.md 3), and running it.
#pragma once

#include <optional>
#include <vector>

#include "datscope/physics/explanation.hpp"
#include "datscope/physics/resolver.hpp"

namespace datscope::tools {

/// A mover as a query gives it: by a Setup, or by its spheres and step heights. All unscaled.
struct MoverQuery {
    RecordId setup = player_setup_id;  ///< 0 if the next three give the body.
    std::vector<Sphere> spheres;
    float step_up = 0;
    float step_down = 0;
    float scale = 1;
    MoverFlags flags = player_flags;
    std::uint32_t target = 0;  ///< The GUID that a missile is aimed at.
};

/// A placement is a walk without offsets.
struct WalkQuery {
    Position start;  ///< A query's mover never turns, so the rotation is the identity.
    MoverQuery mover;
    std::vector<ServerObject> objects;
    std::vector<ObjectKey> without;
    std::vector<std::uint32_t> admitted;  ///< GUIDs of the houses that let the mover in.
    std::vector<std::uint32_t> refused;   ///< And of those that do not. Any other is unknown to the client.
    bool slide = false;
    bool airborne = false;
    std::vector<Vec3> offsets;
};

struct WalkStep {
    MoveStatus status = MoveStatus::ok;
    MoverState state;
    std::optional<Vec3> collision_normal;
    std::vector<std::uint32_t> hit_objects;  ///< Ascending.
    bool hit_environment = false;
};

/// Sub-steps, reasons and traced events, over all the moves of one walk.
inline constexpr std::size_t max_explained_items = 1'000'000;

/// How much of the reasoning to keep.
enum class Explain : std::uint8_t { nothing, reasons, trace };

struct WalkAnswer {
    Mover mover;
    PlaceResult start;
    std::vector<WalkStep> steps;  ///< None if the start does not fit, and none after one that is lost.

    bool explained = false;  ///< If not, the next three are empty.
    Explanation start_explanation;
    std::vector<Explanation> explanations;  ///< One for each step.
    std::optional<Position> would_fit;      ///< Near a start that does not.

    /// Where the last step, or else the start, left the mover.
    const MoverState& end() const { return steps.empty() ? start.state : steps.back().state; }
};

/// A Model that a query names. Fails, naming the id, if it is absent or unreadable.
Result<const Model*> find_model(const World& world, RecordId id);
Result<Mover> resolve_mover(const World& world, const MoverQuery& mover);

/// `resolver` is one on `world`. What was added to it, and its observer, are replaced.
Result<WalkAnswer> run_walk(const World& world, Resolver& resolver, const WalkQuery& query,
                            Explain explain = Explain::nothing);

}  // namespace datscope::tools
