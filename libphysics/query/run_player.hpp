// What a run means, in calls of the clock and of `take_step`.
#pragma once

#include "datscope/physics/run.hpp"
#include "libphysics/query/setting.hpp"
#include "libphysics/query/storyteller.hpp"

namespace datscope {

/// A body and its clock. A copy goes on from the same moment, so a search can try many things from one.
class RunPlayer {
public:
    /// `placed` is where `query` began in that setting, which must outlive the player.
    RunPlayer(const QuerySetting& setting, const RunQuery& query, const PlaceAnswer& placed);

    /// From now on the steps are told to it. Null for nobody.
    void tell(Storyteller* teller) { teller_ = teller; }

    /// Not to be called once the body is lost.
    Result<FrameResult> play(const RunFrame& frame);

    const MovingBody& body() const { return body_; }
    double time() const { return time_; }
    bool is_lost() const { return lost_; }
    /// With no key held it would stay where it is: nothing moves it, or what does has got it nowhere for a second.
    bool is_at_rest() const;
    /// It is at rest in that second way, where it ought to fall.
    bool is_hanging() const { return is_at_rest() && body_.is_accelerated() && !body_.state.on_walkable; }

private:
    Result<void> step(const Controls& controls, double seconds, FrameResult& frame);

    const QuerySetting* setting_;
    Storyteller* teller_ = nullptr;
    MovingBody body_;
    MotionClock clock_;
    double time_ = 0;      ///< The sum of the steps, so it leaves out what the clock loses.
    double moved_at_ = 0;  ///< When the body last changed its place or was given a velocity.
    bool lost_ = false;
};

/// Places the mover of a run, and launches it if the query says so. The answer has no frames.
Result<RunAnswer> begin_run(QuerySetting& setting, const RunQuery& query);

/// `resolver` is one on `world`. What was added to it, and its observer, are replaced. `damage` is left to the caller.
Result<RunAnswer> run_frames(const World& world, Resolver& resolver, const RunQuery& query);

}  // namespace datscope
