// Turning the actions of a script into frames, and playing them.
#pragma once

#include "datscope/physics/script.hpp"
#include "libphysics/query/run_player.hpp"

namespace datscope {

/// Fails if a skill, the load or the frame rate makes no sense.
Result<void> check_performance(const Performance& performance);

/// A copy goes on from the same moment.
class Performer {
public:
    /// `performance` has passed `check_performance`.
    Performer(const RunPlayer& player, const Performance& performance);

    /// From now on each frame is added to the answer, and to its query. It must outlive the performer.
    void record_in(ScriptAnswer& answer) { record_ = &answer; }
    void set_character(const Character& character) { character_ = character; }

    /// Fails if the actions take more than `Script::max_seconds`, or the character cannot do one.
    Result<void> check(const Script& script) const;
    /// It stops early if the body is lost.
    Result<ActionSpan> perform(const Action& action);
    /// As many frames as make one step.
    Result<void> step(const Controls& controls, std::optional<float> jump = std::nullopt);

    const RunPlayer& player() const { return player_; }
    const MoverState& state() const { return player_.body().state; }
    double step_seconds() const { return frames_a_step_ * frame_seconds_; }

private:
    /// 0 for an action that has no set time.
    double seconds_of(const Action& action) const;
    Result<void> repeat(const Controls& controls, double steps);
    Result<void> turn(const Action& action);

    RunPlayer player_;
    Character character_;
    double frame_seconds_;
    int frames_a_step_;
    ScriptAnswer* record_ = nullptr;
};

}  // namespace datscope
