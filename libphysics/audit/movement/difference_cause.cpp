#include "libphysics/audit/movement/difference_cause.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace datscope {
namespace {

using MoveRules = std::initializer_list<MoveRule>;

/// Each method gives the cause for one way in which the two ends can lie, or nothing if retail's events do not show it.
class CauseSearch {
    using Kind = DifferenceCause::Kind;

public:
    CauseSearch(const RecordedMove& move, const ReplayedMove& replayed, double tolerance)
        : move_(move),
          replayed_(replayed),
          tolerance_(tolerance),
          rise_(replayed.retail.state.position.frame.origin.z - move.client.state.position.frame.origin.z),
          lead_(shortfall(move.client) - shortfall(replayed.retail)) {
        for (const TracedSubStep& substep : replayed.explanation.trace) {
            for (const Event& event : substep.events) {
                if (!event.stepping_up) events_.push_back(&event);
            }
        }
    }

    DifferenceCause run() const {
        if (replayed_.retail.status == MoveStatus::lost)
            return first_of_rules({MoveRule::outside_every_cell}).value_or(DifferenceCause());
        switch (replayed_.disagreements.front()) {
            case Disagreement::position: return of_other_position().value_or(DifferenceCause());
            case Disagreement::cell: return {Kind::other_cell};
            case Disagreement::on_ground: return what_set_its_height().value_or(DifferenceCause());
            case Disagreement::collision_normal: break;
        }
        if (replayed_.retail.collision_normal) return what_held_retail().value_or(DifferenceCause());
        return first_of_rules({MoveRule::stepped_up}).value_or(DifferenceCause{Kind::client_obstacle});
    }

private:
    /// How far from the goal it ends, seen from above.
    double shortfall(const MoveResult& end) const {
        const DVec3 missed = displacement(end.state.position, {move_.start.position.cell, {move_.target}});
        return std::hypot(missed.x, missed.y);
    }

    template <class Events>
    static std::optional<DifferenceCause> first_in(const Events& events, MoveRules rules) {
        const auto found = std::ranges::find_first_of(events, rules, {}, &Event::rule);
        return found == events.end() ? std::nullopt : std::optional(DifferenceCause{Kind::rule, **found});
    }

    std::optional<DifferenceCause> first_of_rules(MoveRules rules) const { return first_in(events_, rules); }

    std::optional<DifferenceCause> what_set_its_height() const {
        using enum MoveRule;
        const auto latest_first = std::views::reverse(events_);
        if (const auto change = first_in(latest_first, {landed, left_ground, wedged})) return change;
        return first_in(latest_first, {settled, lifted_by_terrain, terrain_too_steep, no_ground});
    }

    std::optional<DifferenceCause> what_turned_retail() const {
        using enum MoveRule;
        if (const auto rim = first_of_rules({edge_slide, cliff_slide})) return rim;
        return first_of_rules({slid, steered_by_wall, bent_by_slope});
    }

    std::optional<DifferenceCause> what_held_retail() const {
        const Reason* decisive = replayed_.explanation.decisive_reason();
        return decisive != nullptr ? DifferenceCause{Kind::rule, decisive->event} : what_turned_retail();
    }

    /// The client gives the normal of something that retail never met.
    bool client_met_something_else() const {
        const std::optional<Vec3>& normal = move_.client.collision_normal;
        return normal && move_.parts.normal && std::ranges::none_of(events_, [&](const Event* event) {
                   return event->normal && same_direction(*event->normal, *normal);
               });
    }

    std::optional<DifferenceCause> what_took_retail_further() const {
        if (client_met_something_else()) return DifferenceCause{Kind::client_obstacle};
        if (const auto turn = what_turned_retail(); turn && turn->event->rule != MoveRule::bent_by_slope) return turn;
        if (std::abs(rise_) > tolerance_ || !replayed_.retail.state.contact) {
            if (const auto ground = what_set_its_height()) return ground;
        }
        return DifferenceCause{Kind::client_obstacle};
    }

    std::optional<DifferenceCause> of_other_position() const {
        const std::optional<DifferenceCause> step = first_of_rules({MoveRule::stepped_up});
        const DVec3 went = displacement(move_.start.position, move_.client.state.position);
        if (step && (rise_ > tolerance_ || (lead_ > tolerance_ && went.z <= tolerance_))) return step;
        // No obstacle takes a mover further than it was to go.
        const DVec3 asked = wide(move_.target) - wide(move_.start.position.frame.origin);
        const bool overshoots = std::hypot(went.x, went.y) > std::hypot(asked.x, asked.y) + tolerance_;
        if (lead_ > tolerance_) return overshoots || step ? what_turned_retail() : what_took_retail_further();
        if (lead_ < -tolerance_) return what_held_retail();
        const std::optional<DifferenceCause> ground =
            std::abs(rise_) > tolerance_ ? what_set_its_height() : std::nullopt;
        return ground ? ground : what_turned_retail();
    }

    const RecordedMove& move_;
    const ReplayedMove& replayed_;
    double tolerance_;
    double rise_;  ///< By how much retail ends higher than the client.
    double lead_;  ///< By how much it ends nearer to the goal.
    std::vector<const Event*> events_;
};

}  // namespace

bool same_direction(const Vec3& first, const Vec3& second) {
    constexpr double one_degree = 0.02;
    const auto direction = [](const Vec3& v) {
        return glm::length(wide(v)) < epsilon ? DVec3(0) : glm::normalize(wide(v));
    };
    return glm::distance(direction(first), direction(second)) <= one_degree;
}

DifferenceCause cause_of_difference(const RecordedMove& move, const ReplayedMove& replayed, double tolerance) {
    return CauseSearch(move, replayed, tolerance).run();
}

}  // namespace datscope
