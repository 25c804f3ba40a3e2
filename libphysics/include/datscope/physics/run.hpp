// A body in time, frame by frame, and the story of what happened to it (docs/model/motion.md 5).
//
//     RunQuery query{{.start = place}};
//     query.frames.assign(90, {1.0 / 30, {.own = {0, 4, 0}}});
//     const QueryResult<RunAnswer> answer = QueryRunner(world).run(query);
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "datscope/physics/motion.hpp"
#include "datscope/physics/query.hpp"

namespace datscope {

/// One frame that a client draws. Nothing carries over to the next.
struct RunFrame {
    double seconds = 0;
    Controls controls;
    std::optional<float> jump{};   ///< Metres a second upward, above 0.
    std::optional<Vec3> launch{};  ///< A velocity in world axes. It is applied before the jump.
};

/// A placement, and then frames. Unlike in a walk, a Setup that allows a free heading gives the mover `free_rotate`.
struct RunQuery : PlaceQuery {
    static constexpr std::size_t max_frames = 1'000'000;
    static constexpr double max_frame_seconds = 10'000;

    float heading = 0;      ///< Degrees clockwise from north. The mover starts upright, whatever rotation `start` has.
    bool airborne = false;  ///< It starts exactly there, untested and off the ground.
    std::optional<Vec3> velocity{};  ///< A launch just after the placement.
    Bounce bounce{};
    float friction = default_friction;
    bool align_path = false;
    std::vector<RunFrame> frames{};
};

/// Those of `datprobe batch`.
using BatchQuery = std::variant<GroundQuery, CellsQuery, PlaceQuery, WalkQuery, RunQuery>;

struct FrameResult {
    MoverState state;   ///< At the frame's end.
    bool lost = false;  ///< Then only the state's position means anything.
    std::uint32_t steps = 0;
    std::optional<Vec3> collision_normal{};    ///< The latest that one of its moves ended with.
    std::vector<std::uint32_t> hit_objects{};  ///< GUIDs, ascending.
    bool hit_environment = false;
};

/// New ones go at the end.
enum class RunEventKind : std::uint8_t {
    launched,
    jumped,
    jump_ignored,  ///< The body was not on walkable ground, or has no `gravity`.
    left_ground,
    hit,       ///< In flight.
    ran_into,  ///< On the ground.
    held_at_edge,
    passed_through,
    stepped_up,
    stepped_down,
    landed,
    slid_down,  ///< Ground that is too steep to stand on.
    wedged,     ///< Stuck in a fall, and given an imaginary floor.
    came_to_rest,
    hung,  ///< Off walkable ground, and its velocity has got it nowhere for a second.
    lost,
};

/// One thing that happened, in one step or in several that follow closely on one another.
struct RunEvent {
    RunEventKind kind = RunEventKind::hit;
    double time = 0;    ///< Seconds from the start, to the end of its first step.
    double until = 0;   ///< And of its last.
    Position position;  ///< After its first step.
    Position last_position;
    std::optional<Obstacle> obstacle{};  ///< What was hit, or stood on.
    Vec3 velocity{};                     ///< With which its first step's move began.
    /// Metres: of a jump in free flight, of a step or slide, or of the fall to a landing from its highest point.
    float height = 0;
    float slide = 0;            ///< Metres from the last landing or launch to where it came to rest.
    std::uint32_t hops = 0;     ///< Rebounds after a landing.
    bool first_hit = false;     ///< A missile's, which ends its flight.
    Explanation explanation{};  ///< Of its first step.
};

struct RunStep {
    double time = 0;  ///< At its end.
    double seconds = 0;
    MoverState state;
    std::optional<MoveStatus> status;  ///< Nothing if the body had nowhere to go.
    Explanation explanation;
};

struct RunAnswer : PlaceAnswer {
    std::vector<FrameResult> frames{};  ///< None if the start does not fit, and none after one that is lost.

    // Only if it is explained.
    std::vector<RunEvent> events{};
    std::vector<Position> path{};  ///< The start, and after each sub-step that the body made.
    std::optional<Loss> loss{};
    std::vector<RunStep> trace{};  ///< Only with `Explain::trace`.

    const MoverState& end() const { return frames.empty() ? start.state : frames.back().state; }
    bool is_lost() const { return !frames.empty() && frames.back().lost; }
    /// The end, or if the body is lost and that is explained, its last position in a cell.
    const Position& last_position() const { return loss ? loss->last_good : end().position; }
};

std::string_view name_of(RunEventKind kind);

}  // namespace datscope
