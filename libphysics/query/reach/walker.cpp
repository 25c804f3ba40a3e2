#include "libphysics/query/reach/walker.hpp"

#include <algorithm>
#include <cmath>

#include "libphysics/query/loss.hpp"

namespace datscope {

Walker::Walker(Resolver& resolver, const MovingBody& body, LandblockId landblock)
    : resolver_(resolver), body_(body), landblock_(landblock), stride_(stride_of(body.mover)) {}

Leg Walker::hop(const DVec3& way) {
    static const double speed = controls_of({}, {.forward = 1, .walking = true}).takeoff.y;
    static const float upward = *jump_speed({}, least_jump_power);
    return Leg::jump(way * speed, upward);
}

void Walker::step(const RunFrame& frame, Arrival& arrival) {
    if (is_spent()) {
        arrival.end = Arrival::End::adrift;
        return;
    }
    body_.state = arrival.state;
    if (frame.jump) jump(body_, frame.controls, *frame.jump);
    const Result<StepResult> taken =
        status_ ? take_step(resolver_, body_, frame.controls, frame.seconds) : failure(status_.error());
    if (!taken) {
        status_ = failure(taken.error());
        arrival.end = Arrival::End::adrift;
        return;
    }
    ++steps_;
    if (frames_ != nullptr) frames_->push_back(frame);
    arrival.before_last_step = arrival.state.position;
    arrival.state = body_.state;
    arrival.was_hindered |= taken->move && (taken->move->collision_normal || taken->move->status != MoveStatus::ok);
    if (taken->is_lost()) arrival.end = Arrival::End::lost;
}

void Walker::step_by(const DVec3& offset, Arrival& arrival) {
    const Vec3 own = narrow(offset / (walk_seconds * body_.scale));
    step({walk_seconds, {own, own}}, arrival);
}

/// A step up a slope falls short, and one along a wall is turned aside, so it aims again for as long as that pays.
void Walker::walk(const Leg& leg, Arrival& arrival) {
    constexpr double least_share = 0.1;
    const DVec3 goal(leg.aim, 0);
    DVec3 way = level_way(point_of(arrival.state.position), goal);
    double left = glm::length(way);
    for (double steps = 3 * left / stride_ + 6; steps > 0 && left > leg.slack; --steps) {
        if (!arrival.stands() || !arrival.state.on_walkable) return;
        const double asked = std::min(left, stride_);
        step_by(way * (asked / left), arrival);
        way = level_way(point_of(arrival.state.position), goal);
        if (glm::length(way) > left - least_share * asked) return;
        left = glm::length(way);
    }
}

void Walker::drift(Arrival& arrival, bool (*goes_on)(const MoverState&)) {
    constexpr int most_steps = 60 * 30, patience = 30;
    for (int steps = 0, still = 0; arrival.stands() && goes_on(arrival.state); ++steps) {
        if (steps == most_steps || still == patience) {
            arrival.end = Arrival::End::adrift;
            return;
        }
        arrival.was_airborne = true;
        step({flight_seconds}, arrival);
        const bool moved = glm::length(displacement(arrival.before_last_step, arrival.state.position)) > epsilon;
        still = moved ? 0 : still + 1;
    }
}

Arrival Walker::touch_down(const MoverState& from, const Leg& leg) {
    Arrival arrival{.was_airborne = leg.is_jump(), .state = from};
    if (leg.is_jump()) {
        step({flight_seconds, {.takeoff = {leg.aim.x, leg.aim.y, 0}}, leg.upward}, arrival);
    } else {
        walk(leg, arrival);
    }
    drift(arrival, [](const MoverState& state) { return !state.on_walkable; });
    return arrival;
}

Arrival Walker::come_to_rest(Arrival arrival) {
    drift(arrival, [](const MoverState& state) { return !state.on_walkable || state.velocity != Vec3(); });
    return arrival;
}

Blockage Walker::what_stops(MoverState from, const DVec3& point) {
    constexpr double arrived = 0.01;  // Metres.
    const CellId cell = from.position.cell;
    Blockage blockage{from.position, {cell, {narrow(point + block_offset(cell.landblock(), landblock_))}}};
    Explainer explainer;
    resolver_.observe(&explainer);
    Arrival arrival{.state = from};
    const auto left = [&] { return glm::length(level_way(point_of(arrival.state.position), point)); };
    while (left() > arrived) {
        const double before = left(), asked = std::min(before, stride_);
        arrival.state.sliding_normal.reset();  // It would hide the wall that it came from.
        step_by(level_way(point_of(arrival.state.position), point) * (asked / before), arrival);
        Explanation why = explainer.take();
        const bool is_stopped = !arrival.stands() || !arrival.state.on_walkable || left() > before - asked / 2;
        if (is_stopped) {
            if (arrival.stands()) blame_an_object(why);
            blockage.explanation = std::move(why);
            break;
        }
        blockage.place = arrival.state.position;
    }
    resolver_.observe(nullptr);
    return blockage;
}

bool is_end_of_dats(const Loss& loss) {
    const bool is_outdoors = !loss.last_good.cell.is_indoor() || (loss.portal && loss.portal->is_exit());
    return is_outdoors && !loss.expected_is_present;
}

bool blame_an_object(Explanation& explanation) {
    const auto is_object = [](const Reason& reason) { return reason.event.obstacle && reason.event.obstacle->object; };
    if (explanation.decisive && is_object(*explanation.decisive_reason())) return true;
    const auto reason = std::ranges::find_if(explanation.reasons, is_object);
    if (reason == explanation.reasons.end()) return false;
    explanation.decisive = static_cast<std::size_t>(reason - explanation.reasons.begin());
    return true;
}

Loss loss_of(const World& world, const Mover& mover, const Arrival& arrival) {
    return trace_loss(world, mover, arrival.before_last_step, {}, arrival.state.position);
}

}  // namespace datscope
