#include "libphysics/query/storyteller.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "libphysics/query/loss.hpp"
#include "libphysics/query/setting.hpp"

namespace datscope {
namespace {

float height_of(const Position& position) {
    return position.frame.origin.z;
}

/// Steep ground is an edge if it falls away ahead, and a wall if it rises.
bool holds_at_edge(const Event& event, const Position& from) {
    if (event.rule == MoveRule::ground_too_steep && event.normal) {
        const DVec3 way = displacement(from, event.trial);
        return event.normal->x * way.x + event.normal->y * way.y > 0;
    }
    return event.rule == MoveRule::edge_slide || event.rule == MoveRule::edge_stop ||
           event.rule == MoveRule::half_radius;
}

/// Terrain is one thing whatever the landcell, and an object whatever the polygon.
bool is_same_thing(const std::optional<Obstacle>& a, const std::optional<Obstacle>& b) {
    if (!a || !b) return !a && !b;
    if (a->channel != b->channel || a->object != b->object || a->guid != b->guid) return false;
    return a->channel != Channel::walls || a->cell == b->cell;
}

bool is_push(RunEventKind kind) {
    return kind == RunEventKind::ran_into || kind == RunEventKind::held_at_edge;
}

/// How far the mover is below where the ground that it stood on would have led.
double drop_below_contact(const MoverState& before, const MoverState& after) {
    const Vec3& normal = before.contact->plane.normal;
    return -glm::dot(displacement(before.position, after.position), wide(normal)) / normal.z;
}

}  // namespace

Storyteller::Storyteller(const World& world, Explain explain, RunAnswer& answer)
    : world_(world),
      answer_(answer),
      with_trace_(explain == Explain::trace),
      explainer_(with_trace_),
      peak_(height_of(answer.start.state.position)) {
    answer_.path = {answer.start.state.position};
    if (answer.start.state.velocity != Vec3()) on_launch(0, answer.start.state);
}

void Storyteller::on_event(const Event& event) {
    explainer_.on_event(event);
    if (!event.obstacle) return;
    if (event.rule == MoveRule::settled || event.rule == MoveRule::lifted_by_terrain || event.rule == MoveRule::landed)
        trial_support_ = event.obstacle;
}

void Storyteller::on_substep(const SubStep& substep) {
    explainer_.on_substep(substep);
    if (trial_support_ && substep.in_contact && substep.outcome == Outcome::ok) support_ = trial_support_;
    trial_support_.reset();
}

void Storyteller::on_launch(double time, const MoverState& state) {
    add(RunEventKind::launched, time, state);
    slide_start_ = state.on_walkable ? std::optional(state.position) : std::nullopt;
    rebounding_ = false;
}

void Storyteller::on_jump(double time, const MoverState& state, bool jumped) {
    RunEvent& event = add(jumped ? RunEventKind::jumped : RunEventKind::jump_ignored, time, state);
    if (!jumped) return;
    event.height = static_cast<float>(double{state.velocity.z} * state.velocity.z / (2 * gravity_acceleration));
    slide_start_.reset();
    rebounding_ = false;
}

Result<void> Storyteller::on_step(const ToldStep& step) {
    why_ = explainer_.take();
    const std::optional<MoveResult>& move = step.result.move;
    if (move && move->status != MoveStatus::refused) {
        answer_.path.insert(answer_.path.end(), why_.path.begin(), why_.path.end());
        items_ += why_.path.size();
    }
    if (move) tell_move(step);

    tell_rest(step);
    peak_ = step.after.contact ? height_of(step.after.position) : std::max(peak_, height_of(step.after.position));

    if (with_trace_) {
        items_ += 1 + items_of(why_);
        answer_.trace.push_back(
            {step.time, step.seconds, step.after, move ? std::optional(move->status) : std::nullopt, why_});
    }
    if (items_ <= WalkQuery::max_explained_items) return {};
    return failure(Cause::over_limit,
                   fmt::format("the explanation has more than {} sub-steps and events; explain a shorter run",
                               WalkQuery::max_explained_items));
}

void Storyteller::tell_move(const ToldStep& step) {
    for (const Reason& met : why_.reasons) {
        if (met.event.rule == MoveRule::passed_through)
            add_or_extend(RunEventKind::passed_through, step, met.event.obstacle);
    }
    if (step.result.is_lost()) {
        answer_.loss = trace_loss(world_, answer_.mover, step.before.position, why_.path, step.after.position);
        RunEvent& lost = add(RunEventKind::lost, step, std::nullopt);
        lost.position = lost.last_position = answer_.loss->last_good;
    } else if (step.before.on_walkable && step.after.on_walkable) {
        tell_walking(step);
    } else if (step.after.on_walkable) {
        tell_landing(step);
    } else {
        tell_flight(step);
    }
    if (step.result.first_hit) tell_first_hit(step);
}

void Storyteller::tell_walking(const ToldStep& step) {
    constexpr double worth_telling = 0.5;  // Metres of one step down. Stairs and slopes are less.
    const Reason* decisive = why_.decisive_reason();
    const bool is_hindered = why_.undone > 0 || step.result.move->collision_normal;
    const bool is_steered = reason(MoveRule::steered_by_wall) != nullptr;
    std::vector<RunEvent>& events = answer_.events;
    if (decisive != nullptr && is_hindered) {
        tell_obstacle(step, holds_at_edge(decisive->event, step.before.position) ? RunEventKind::held_at_edge
                                                                                 : RunEventKind::ran_into);
    } else if (is_steered && !events.empty() && is_push(events.back().kind)) {
        // The wall that it met still steers it, without being touched again.
        events.back().until = step.time;
        events.back().last_position = step.after.position;
    }

    const float rise = height_of(step.after.position) - height_of(step.before.position);
    if (reason(MoveRule::stepped_up) != nullptr && rise > 0) {
        add_or_extend(RunEventKind::stepped_up, step, support_).height += rise;
    } else if (-rise > worth_telling && drop_below_contact(step.before, step.after) > worth_telling) {
        add_or_extend(RunEventKind::stepped_down, step, support_).height -= rise;
    }
}

void Storyteller::tell_obstacle(const ToldStep& step, RunEventKind kind) {
    const Reason* decisive = why_.decisive_reason();
    std::optional<Obstacle> obstacle = decisive != nullptr ? decisive->event.obstacle : std::nullopt;
    // A rule of the sub-step as a whole names nothing, though what led to it did.
    for (const Reason& met : why_.reasons) {
        if (!obstacle && met.event.rule != MoveRule::passed_through) obstacle = met.event.obstacle;
    }
    add_or_extend(kind, step, obstacle);
}

void Storyteller::tell_flight(const ToldStep& step) {
    if (step.before.on_walkable) {
        rebounding_ = step.before.contact &&
                      glm::dot(wide(step.before.velocity), wide(step.before.contact->plane.normal)) > epsilon &&
                      !answer_.events.empty() && answer_.events.back().kind != RunEventKind::launched;
        add(RunEventKind::left_ground, step, std::nullopt).velocity = step.after.velocity;
    }
    if (step.result.move->status == MoveStatus::refused) return;
    if (step.after.contact && step.after.contact->plane.normal.z < floor_z) {
        RunEvent& slide = add_or_extend(RunEventKind::slid_down, step, support_);
        slide.height = height_of(slide.position) - height_of(step.after.position);
    } else if (step.result.move->collision_normal) {
        tell_obstacle(step, RunEventKind::hit);
    }
}

void Storyteller::tell_landing(const ToldStep& step) {
    constexpr float highest_rebound = 0.35F;  // Metres, for the default elasticity at the speed limit.
    constexpr float stumble = 0.05F;
    std::vector<RunEvent>& events = answer_.events;
    const float fall = std::max(peak_ - height_of(step.after.position), 0.0F);
    if (reason(MoveRule::wedged) != nullptr) {
        add_or_extend(RunEventKind::wedged, step, std::nullopt).height += fall;
        support_.reset();
        return;
    }
    if (reason(MoveRule::landed) == nullptr &&
        why_.undone > 0) {  // It was stopped, and put back on the ground that it left.
        tell_obstacle(step, RunEventKind::hit);
        if (fall < stumble) return;
    }
    const bool has_just_left = !events.empty() && events.back().kind == RunEventKind::left_ground;
    if (has_just_left && !step.result.first_hit && fall < (rebounding_ ? highest_rebound : stumble)) {
        events.pop_back();
        if (rebounding_ && !events.empty() && events.back().kind == RunEventKind::landed) {
            ++events.back().hops;
            events.back().until = step.time;
            events.back().last_position = step.after.position;
        }
        return;
    }
    add(RunEventKind::landed, step, support_).height = fall;
    slide_start_ = step.after.position;
}

void Storyteller::tell_first_hit(const ToldStep& step) {
    std::vector<RunEvent>& events = answer_.events;
    const bool is_told =
        !events.empty() && events.back().time == step.time && events.back().kind != RunEventKind::left_ground;
    if (!is_told) tell_obstacle(step, RunEventKind::hit);
    events.back().first_hit = true;
}

void Storyteller::tell_rest(const ToldStep& step) {
    const bool was_told = std::exchange(has_told_rest_, step.at_rest || step.hangs);
    // A walker who lets go of the keys just stops.
    const bool was_carried = step.before.velocity != Vec3() || !step.before.on_walkable;
    if (was_told || !has_told_rest_ || !was_carried) return;
    const std::optional<Obstacle> support = step.after.contact ? support_ : std::nullopt;
    if (step.hangs) {
        add(RunEventKind::hung, step, support);
        return;
    }
    RunEvent& rest = add(RunEventKind::came_to_rest, step.time, step.after);
    rest.obstacle = support;
    if (slide_start_) rest.slide = static_cast<float>(glm::length(displacement(*slide_start_, rest.position)));
}

void Storyteller::finish() {
    constexpr float kerb = 0.1F;  // Metres. A lower step is not worth a line.
    std::erase_if(answer_.events,
                  [](const RunEvent& event) { return event.kind == RunEventKind::stepped_up && event.height < kerb; });
}

RunEvent& Storyteller::add(RunEventKind kind, double time, const MoverState& state) {
    ++items_;
    return answer_.events.emplace_back(RunEvent{.kind = kind,
                                                .time = time,
                                                .until = time,
                                                .position = state.position,
                                                .last_position = state.position,
                                                .velocity = state.velocity});
}

RunEvent& Storyteller::add(RunEventKind kind, const ToldStep& step, const std::optional<Obstacle>& obstacle) {
    RunEvent& event = add(kind, step.time, step.after);
    event.obstacle = obstacle;
    event.velocity = step.result.velocity;
    event.explanation = why_;
    event.explanation.trace.clear();
    items_ += items_of(event.explanation);
    return event;
}

RunEvent& Storyteller::add_or_extend(RunEventKind kind, const ToldStep& step, const std::optional<Obstacle>& obstacle) {
    // A corner is two things in turn, and steep ground is come down in short flights.
    constexpr std::size_t looked_back = 3;
    const double longest_pause = kind == RunEventKind::slid_down ? 1.5 : 0.5;
    std::vector<RunEvent>& events = answer_.events;
    for (std::size_t back = 1; back <= std::min(looked_back, events.size()) && !step.result.first_hit; ++back) {
        RunEvent& event = events[events.size() - back];
        if (event.kind == RunEventKind::jumped || event.kind == RunEventKind::landed || event.first_hit) break;
        if (event.kind != kind || step.time - event.until > longest_pause) continue;
        if (obstacle && !is_same_thing(event.obstacle, obstacle)) continue;
        event.until = step.time;
        event.last_position = step.after.position;
        return event;
    }
    return add(kind, step, obstacle);
}

const Event* Storyteller::reason(MoveRule rule) const {
    const auto found = std::ranges::find(why_.reasons, rule, [](const Reason& met) { return met.event.rule; });
    return found == why_.reasons.end() ? nullptr : &found->event;
}

std::string_view name_of(RunEventKind kind) {
    constexpr std::array names{"launched",     "jumped",         "jump_ignored", "left_ground",  "hit",    "ran_into",
                               "held_at_edge", "passed_through", "stepped_up",   "stepped_down", "landed", "slid_down",
                               "wedged",       "came_to_rest",   "hung",         "lost"};
    return names.at(static_cast<std::size_t>(kind));
}

}  // namespace datscope
