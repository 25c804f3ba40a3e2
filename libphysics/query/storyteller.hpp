// Turning the steps of a run into the few events that a person would tell (docs/model/motion.md 7).
#pragma once

#include "datscope/physics/run.hpp"

namespace datscope {

struct ToldStep {
    double time = 0;  ///< At its end.
    double seconds = 0;
    const MoverState& before;
    const MoverState& after;
    const StepResult& result;
    bool at_rest = false;  ///< Afterwards, with no key held.
    bool hangs = false;
};

/// It observes the resolver during each step, and is told of the step afterwards.
class Storyteller final : public Observer {
public:
    /// Fills in the explained part of `answer`, which has its start and must outlive it.
    Storyteller(const World& world, Explain explain, RunAnswer& answer);

    void on_launch(double time, const MoverState& state);
    void on_jump(double time, const MoverState& state, bool jumped);
    /// Fails once the explanation is past its limit.
    Result<void> on_step(const ToldStep& step);
    void finish();

    void on_event(const Event& event) override;
    void on_substep(const SubStep& substep) override;

private:
    void tell_move(const ToldStep& step);
    void tell_walking(const ToldStep& step);
    void tell_obstacle(const ToldStep& step, RunEventKind kind);
    void tell_flight(const ToldStep& step);
    void tell_landing(const ToldStep& step);
    void tell_first_hit(const ToldStep& step);
    void tell_rest(const ToldStep& step);

    RunEvent& add(RunEventKind kind, double time, const MoverState& state);
    RunEvent& add(RunEventKind kind, const ToldStep& step, const std::optional<Obstacle>& obstacle);
    /// The recent event that this step goes on with, or else a new one.
    RunEvent& add_or_extend(RunEventKind kind, const ToldStep& step, const std::optional<Obstacle>& obstacle);
    const Event* reason(MoveRule rule) const;

    const World& world_;
    RunAnswer& answer_;
    bool with_trace_;
    Explainer explainer_;
    Explanation why_;  ///< Of the step that is being told.
    std::size_t items_ = 0;

    std::optional<Obstacle> support_;        ///< What the body last stood or landed on.
    std::optional<Obstacle> trial_support_;  ///< The same in the sub-step under way, which may be undone.
    float peak_ = 0;                         ///< The highest z since it last had contact.
    std::optional<Position> slide_start_;    ///< Where it last landed, or was launched along the ground.
    bool has_told_rest_ = false;             ///< And nothing has moved the body since.
    bool rebounding_ = false;                ///< It left the ground by the bounce of a landing.
};

}  // namespace datscope
