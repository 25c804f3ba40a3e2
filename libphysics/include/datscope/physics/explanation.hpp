// Why a move or a placement ended as it did, as data.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/physics/observer.hpp"

namespace datscope {

/// One rule applied to one obstacle, however often that happened.
struct Reason {
    Event event;                ///< The first time.
    std::uint32_t substep = 0;  ///< Of the first time, from 1; 0 in a placement.
    std::uint32_t times = 1;
};

struct TracedSubStep {
    SubStep substep;  ///< Its number is 0 for a placement.
    std::vector<Event> events;
};

struct Explanation {
    static constexpr std::size_t max_reasons = 200;
    static constexpr std::size_t max_traced_events = 200'000;

    /// What stopped, turned, lifted or dropped the mover, in order. Keeping to the ground is routine and left out.
    std::vector<Reason> reasons;
    /// The position in `reasons` of the one that mattered most: what last undid a sub-step, else what last turned the
    /// mover aside. For a placement, what first objected. Nothing if the way was clear.
    std::optional<std::size_t> decisive;

    std::uint32_t substeps = 0;        ///< Made, which can be fewer than the move was cut into.
    std::uint32_t undone = 0;          ///< How many of them.
    std::vector<Position> path;        ///< After each sub-step.
    std::vector<TracedSubStep> trace;  ///< Every event, if that was asked for.
    bool truncated = false;            ///< One of the two limits was reached.

    /// Null if the way was clear.
    const Reason* decisive_reason() const { return decisive ? &reasons[*decisive] : nullptr; }
};

/// Give one to `Resolver::observe`, and call `take` after each move or placement.
class Explainer final : public Observer {
public:
    explicit Explainer(bool with_trace = false) : with_trace_(with_trace) {}

    /// What has happened since the last call.
    Explanation take();

    void on_event(const Event& event) override;
    void on_substep(const SubStep& substep) override;

private:
    std::optional<std::size_t> add_reason(const Event& event);
    void choose_decisive(bool overrides);
    bool has_room_in_trace();

    bool with_trace_;
    Explanation explanation_;
    std::vector<Event> events_;  ///< Of the sub-step under way.
    std::size_t traced_events_ = 0;
    std::optional<std::size_t> weightiest_;  ///< Of the reasons of the sub-step under way.
    std::optional<Obstacle> climbed_;        ///< What the latest step up was tried on.
};

std::string_view name_of(MoveRule rule);
/// The section of docs/model/movement.md that states the rule: "7.5".
std::string_view section_of(MoveRule rule);
/// The rule in words, with the event's numbers: "no support within half the foot's radius: ...".
std::string describe(const Event& event);

}  // namespace datscope
