#include "libphysics/query/jump_trial.hpp"

#include <algorithm>
#include <cmath>

namespace datscope {
namespace {

/// Metres that the origin can end above the top of its flight: the foot lands on a rim that is under its centre.
constexpr double scramble = 1;
/// Seconds at its speed of landing that a body covers in hops and its slide. With the default friction it is under
/// half.
constexpr double run_out = 0.75;

}  // namespace

double JumpTarget::range_from(const Position& position) const {
    const DVec3 way = way_from(position);
    return std::hypot(way.x, way.y);
}

Result<bool> JumpTarget::is_walked_to(const Mover& mover, MoverState from) const {
    constexpr double arrived = 0.1;  // Metres.
    constexpr int most_moves = 20;   // A move up a slope falls short, so one is not enough.
    constexpr double off_the_line = 0.25;
    const DVec3 first_way = way_from(from.position);
    const DVec3 across = way_of_heading(heading_of(first_way.x, first_way.y) + 90);
    from.velocity = {};
    from.sliding_normal.reset();
    for (int move = 0; move < most_moves && from.on_walkable; ++move) {
        if (distance_from(from.position) <= arrived) return true;
        const DVec3 way = way_from(from.position);
        const Result<MoveResult> moved = setting_.resolver().move_by(mover, from, narrow({way.x, way.y, 0}));
        if (!moved) return failure(moved.error());
        if (moved->status != MoveStatus::ok ||
            range_from(moved->state.position) > range_from(from.position) - arrived / 10)
            break;
        from = moved->state;
        if (std::abs(glm::dot(way_from(from.position), across)) > off_the_line) break;
    }
    return false;
}

bool JumpTarget::is_below_goal(const MoverState& standing) const {
    constexpr double noticeable = 0.02;  // Metres.
    const DVec3 way = way_from(standing.position);
    return way.z > noticeable && glm::dot(way, wide(standing.contact.value_or(Contact()).plane.normal)) > noticeable;
}

bool JumpTarget::is_in_reach(const Position& takeoff, double ahead, double upward) const {
    const double least_rise = way_from(takeoff).z - within_ - scramble;
    const double root = upward * upward - 2 * gravity_acceleration * least_rise;
    if (root < 0) return false;
    const double seconds = (upward + std::sqrt(root)) / gravity_acceleration;
    return ahead * (seconds + run_out) + within_ >= range_from(takeoff);
}

Result<Flight> JumpTarget::try_jump(Performer performer, const Action& jump) const {
    const RunPlayer& player = performer.player();
    const MoverState& state = performer.state();
    Flight flight{.closest = distance_from(state.position)};
    const Result<ActionSpan> jumped = performer.perform(jump);
    if (!jumped) return failure(jumped.error());
    bool was_stalled = false;
    while (!player.is_lost()) {
        flight.closest = std::min(flight.closest, distance_from(state.position));
        if (state.on_walkable) break;
        const bool has_fallen_past = state.velocity.z < 0 && way_from(state.position).z > within_ + 2 * scramble;
        if (has_fallen_past || player.is_at_rest() || player.time() - jumped->end > Script::max_wait) return flight;
        was_stalled = state.stall > 0;
        if (const Result<void> taken = performer.step({}); !taken) return failure(taken.error());
    }
    if (player.is_lost()) return flight;
    flight.touchdown = state.position;

    return judge_landing(performer, was_stalled, flight).map([&] { return flight; });
}

Result<void> JumpTarget::judge_landing(Performer& performer, bool is_wedged, Flight& flight) const {
    constexpr double longest_slide = 5;  // Seconds. With the default friction it takes under two.
    const RunPlayer& player = performer.player();
    const MoverState& state = performer.state();
    for (const double end = player.time() + longest_slide; !player.is_at_rest();) {
        if (player.is_lost() || player.time() > end) return {};
        if (Result<void> taken = performer.step({}); !taken) return taken;
    }
    flight.rest = state.position;
    flight.miss = std::min(distance_from(*flight.touchdown), distance_from(state.position));
    if (flight.miss <= within_ && state.on_walkable && (is_wedged || is_below_goal(state))) {
        const double ahead = glm::dot(way_from(state.position), wide(Transform(state.position.frame).y_axis()));
        flight.last_walk = {ActionKind::travel,
                            std::max(std::round(std::abs(ahead) * 100) / 100, 0.01),
                            {.forward = static_cast<std::int8_t>(ahead < 0 ? -1 : 1), .walking = true}};
        if (const Result<ActionSpan> walked = performer.perform(*flight.last_walk); !walked)
            return failure(walked.error());
        const bool got_away = 2 * glm::length(displacement(*flight.rest, state.position)) >= flight.last_walk->amount;
        if (!player.is_at_rest() || !got_away || is_below_goal(state)) return {};
    }
    return is_walked_to(player.body().mover, state).map([&](bool walks_on) {
        flight.can_walk_on = walks_on;
        flight.lands = walks_on && flight.miss <= within_;
    });
}

}  // namespace datscope
