#include "libphysics/query/run_player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libphysics/movement/vectors.hpp"

namespace datscope {
namespace {

Result<void> check_velocity(std::string_view name, const std::optional<Vec3>& velocity) {
    if (!velocity || movement::is_within(*velocity, Controls::max_rate)) return {};
    return failure(Cause::bad_input, fmt::format("{} must be finite and within {} of 0", name, Controls::max_rate));
}

/// A frame that takes no step must be as sound as one that does.
Result<void> check_frame(const RunFrame& frame) {
    if (!(frame.seconds >= 0 && frame.seconds <= RunQuery::max_frame_seconds)) {
        return failure(Cause::bad_input, fmt::format("dt is {}; it runs from 0 to {} seconds", frame.seconds,
                                                     RunQuery::max_frame_seconds));
    }
    if (frame.jump && !(*frame.jump > 0 && *frame.jump <= Controls::max_rate)) {
        return failure(Cause::bad_input,
                       fmt::format("jump is {}; it must be above 0 and at most {}", *frame.jump, Controls::max_rate));
    }
    return check_velocity("own", frame.controls.own)
        .and_then([&] { return check_velocity("takeoff", frame.controls.takeoff); })
        .and_then([&] { return check_velocity("turn", Vec3{frame.controls.turn}); })
        .and_then([&] { return check_velocity("launch", frame.launch); });
}

Result<void> check_run(const RunQuery& query) {
    if (query.frames.size() > RunQuery::max_frames)
        return failure(Cause::over_limit, fmt::format("frames: more than {} frames", RunQuery::max_frames));
    if (!std::isfinite(query.heading)) return failure(Cause::bad_input, "heading: it is not finite");
    if (!(query.friction >= 0 && query.friction <= 1))
        return failure(Cause::bad_input, fmt::format("mover.friction is {}; it runs from 0 to 1", query.friction));
    for (std::size_t i = 0; i < query.frames.size(); ++i) {
        if (const Result<void> sound = check_frame(query.frames[i]); !sound)
            return failure(sound.error().cause, fmt::format("frames[{}]: {}", i, sound.error().message));
    }
    return check_velocity("velocity", query.velocity);
}

void add_findings(const MoveResult& move, FrameResult& frame) {
    if (move.collision_normal) frame.collision_normal = move.collision_normal;
    frame.hit_environment = frame.hit_environment || move.hit_environment;
    for (const std::uint32_t guid : move.touched) {
        const auto at = std::ranges::lower_bound(frame.hit_objects, guid);
        if (at == frame.hit_objects.end() || *at != guid) frame.hit_objects.insert(at, guid);
    }
}

}  // namespace

RunPlayer::RunPlayer(const QuerySetting& setting, const RunQuery& query, const PlaceAnswer& placed)
    : setting_(&setting),
      body_{placed.mover, placed.start.state, query.friction, query.align_path, query.mover.scale} {}

Result<FrameResult> RunPlayer::play(const RunFrame& frame) {
    if (frame.launch || frame.jump) moved_at_ = time_;
    if (frame.launch) {
        launch(body_, *frame.launch);
        if (teller_ != nullptr) teller_->on_launch(time_, body_.state);
    }
    if (frame.jump) {
        const bool jumped = jump(body_, frame.controls, *frame.jump);
        if (teller_ != nullptr) teller_->on_jump(time_, body_.state, jumped);
    }
    FrameResult result;
    for (const double seconds : clock_.frame(frame.seconds)) {
        if (const Result<void> taken = step(frame.controls, seconds, result); !taken) return failure(taken.error());
        if (lost_) break;
    }
    result.state = body_.state;
    result.lost = lost_;
    return result;
}

Result<void> RunPlayer::step(const Controls& controls, double seconds, FrameResult& frame) {
    if (Result<void> affordable = setting_->check_budget(); !affordable) return affordable;
    setting_->resolver().observe(teller_);
    const MoverState before = body_.state;
    const Result<StepResult> taken = take_step(setting_->resolver(), body_, controls, seconds);
    setting_->resolver().observe(nullptr);
    if (!taken) return failure(taken.error().cause, fmt::format("at {:.3f} s: {}", time_, taken.error().message));

    ++frame.steps;
    time_ += seconds;
    lost_ = taken->is_lost();
    if (glm::length(displacement(before.position, body_.state.position)) > epsilon) moved_at_ = time_;
    if (taken->move && taken->move->status == MoveStatus::ok) add_findings(*taken->move, frame);
    if (teller_ == nullptr) return {};
    return teller_->on_step(
        {time_, seconds, before, body_.state, *taken, controls.own == Vec3() && is_at_rest(), is_hanging()});
}

bool RunPlayer::is_at_rest() const {
    constexpr double patience = 1;  // Seconds.
    return !lost_ && ((body_.state.velocity == Vec3() && !body_.is_accelerated()) || time_ - moved_at_ >= patience);
}

Result<RunAnswer> begin_run(QuerySetting& setting, const RunQuery& query) {
    Result<Mover> mover = check_run(query).and_then([&] { return resolve_mover(setting.world(), query.mover); });
    if (!mover) return failure(mover.error());
    if (query.mover.setup && query.mover.spheres.empty())
        mover->flags = make_mover(*setting.world().model(query.mover.setup)->setup, mover->flags).flags;
    mover->bounce = query.bounce;

    PlaceQuery upright = query;
    upright.start.frame.rotation = turned_to_heading({}, query.heading);
    Result<PlaceAnswer> placed = setting.begin(upright, *mover, query.airborne);
    if (!placed) return failure(placed.error());
    if (query.velocity) {
        MovingBody body{*mover, placed->start.state};
        launch(body, *query.velocity);
        placed->start.state = body.state;
    }
    return RunAnswer{std::move(*placed)};
}

Result<RunAnswer> run_frames(const World& world, Resolver& resolver, const RunQuery& query) {
    QuerySetting setting(world, resolver);
    Result<RunAnswer> answer = begin_run(setting, query);
    if (!answer || !answer->start.fits()) return answer;

    RunPlayer player(setting, query, *answer);
    std::optional<Storyteller> teller;
    if (answer->explained) player.tell(&teller.emplace(world, query.explain, *answer));
    answer->frames.reserve(query.frames.size());
    for (const RunFrame& frame : query.frames) {
        Result<FrameResult> played = player.play(frame);
        if (!played) return failure(played.error());
        answer->frames.push_back(std::move(*played));
        if (player.is_lost()) break;
    }
    if (teller) teller->finish();
    return answer;
}

}  // namespace datscope
