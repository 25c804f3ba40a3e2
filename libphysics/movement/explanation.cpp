#include "datscope/physics/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libphysics/movement/rule_table.hpp"

namespace datscope {
namespace {

using movement::facts_of;
using movement::Weight;

/// An object is the same through whichever cell it is met, and so is a slope through whichever triangle.
bool is_same_obstacle(const std::optional<Obstacle>& a, const std::optional<Obstacle>& b) {
    if (!a || !b) return !a && !b;
    if (a->channel != b->channel || a->object != b->object || a->guid != b->guid || a->polygon != b->polygon)
        return false;
    if (a->object) return !a->shape || !b->shape || a->shape->index == b->shape->index;
    return a->cell == b->cell;
}

Weight weight_of(const Event& event) {
    const Weight weight = facts_of(event.rule).weight;
    // What goes wrong within a step up only says why the obstacle that started it could not be climbed.
    return event.stepping_up ? std::min(weight, Weight::aside) : weight;
}

}  // namespace

Explanation Explainer::take() {
    if (explanation_.substeps == 0) choose_decisive(true);
    if (!events_.empty()) explanation_.trace.push_back({{}, std::move(events_)});
    Explanation finished = std::move(explanation_);
    *this = Explainer(with_trace_);
    return finished;
}

void Explainer::on_event(const Event& event) {
    if (with_trace_ && has_room_in_trace()) events_.push_back(event);
    if (event.rule == MoveRule::foot_struck) climbed_ = event.obstacle;
    const Weight weight = weight_of(event);
    if (weight == Weight::routine || (event.stepping_up && is_same_obstacle(event.obstacle, climbed_))) return;

    const std::optional<std::size_t> reason = add_reason(event);
    if (!reason || weight == Weight::aside) return;
    if (!weightiest_ || weight > weight_of(explanation_.reasons[*weightiest_].event)) weightiest_ = reason;
}

void Explainer::on_substep(const SubStep& substep) {
    const bool undone = substep.outcome && substep.outcome != Outcome::ok;
    ++explanation_.substeps;
    explanation_.undone += undone ? 1 : 0;
    explanation_.path.push_back(substep.position);
    for (std::size_t i = explanation_.reasons.size(); i > 0 && explanation_.reasons[i - 1].substep == 0; --i) {
        explanation_.reasons[i - 1].substep = substep.number;
    }
    choose_decisive(undone);
    if (with_trace_ && has_room_in_trace()) explanation_.trace.push_back({substep, std::move(events_)});
    events_.clear();
}

void Explainer::choose_decisive(bool overrides) {
    const std::optional<std::size_t> candidate = std::exchange(weightiest_, std::nullopt);
    if (!candidate) return;
    const Reason* current = explanation_.decisive_reason();
    if (overrides || current == nullptr ||
        (explanation_.undone == 0 && weight_of(explanation_.reasons[*candidate].event) >= weight_of(current->event))) {
        explanation_.decisive = candidate;
    }
}

bool Explainer::has_room_in_trace() {
    if (++traced_events_ <= Explanation::max_traced_events) return true;
    explanation_.truncated = true;
    return false;
}

std::optional<std::size_t> Explainer::add_reason(const Event& event) {
    std::vector<Reason>& reasons = explanation_.reasons;
    const auto same = std::ranges::find_if(reasons, [&](const Reason& reason) {
        return reason.event.rule == event.rule && reason.event.stepping_up == event.stepping_up &&
               is_same_obstacle(reason.event.obstacle, event.obstacle);
    });
    if (same != reasons.end()) {
        ++same->times;
        return static_cast<std::size_t>(same - reasons.begin());
    }
    if (reasons.size() == Explanation::max_reasons) {
        explanation_.truncated = true;
        return std::nullopt;
    }
    reasons.push_back({event});
    return reasons.size() - 1;
}

std::string_view name_of(MoveRule rule) {
    return facts_of(rule).name;
}

std::string_view section_of(MoveRule rule) {
    return facts_of(rule).section;
}

std::string describe(const Event& event) {
    return (event.stepping_up ? "while stepping up: " : "") +
           fmt::format(fmt::runtime(facts_of(event.rule).words), event.measured.value_or(0), event.limit.value_or(0));
}

}  // namespace datscope
