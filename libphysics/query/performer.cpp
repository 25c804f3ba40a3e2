#include "libphysics/query/performer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace datscope {
namespace {

bool is_jump(const Action& action) {
    return action.kind == ActionKind::jump || action.kind == ActionKind::standing_jump;
}

HeldKeys turning_keys(const Action& turn) {
    return {.clockwise = static_cast<std::int8_t>(turn.amount < 0 ? -1 : 1), .walking = turn.keys.walking};
}

int frames_a_step(double frame_rate) {
    int frames = 1;
    for (MotionClock clock; clock.frame(1 / frame_rate).size() == 0;) ++frames;
    return frames;
}

}  // namespace

double step_seconds(double frame_rate) {
    return frames_a_step(frame_rate) / frame_rate;
}

Result<void> check_performance(const Performance& performance) {
    const auto check = [](std::string_view name, double value, double least, double most) -> Result<void> {
        if (value >= least && value <= most) return {};
        return failure(Cause::bad_input,
                       fmt::format("{} is {:g}; it runs from {:g} to {:g}", name, value, least, most));
    };
    constexpr double most_percent = 10'000;
    const Character& character = performance.character;
    return check("the frame rate", performance.frame_rate, Performance::min_frame_rate, Performance::max_frame_rate)
        .and_then([&] { return check("the Run skill", character.run_skill, 0, Performance::max_skill); })
        .and_then([&] { return check("the Jump skill", character.jump_skill, 0, Performance::max_skill); })
        .and_then([&] { return check("the burden in percent", 100 * character.load, 0, most_percent); });
}

Performer::Performer(const RunPlayer& player, const Performance& performance)
    : player_(player),
      character_(performance.character),
      frame_seconds_(1 / performance.frame_rate),
      frames_a_step_(frames_a_step(performance.frame_rate)) {}

double Performer::seconds_of(const Action& action) const {
    if (action.kind == ActionKind::hold) return action.amount;
    if (action.kind == ActionKind::turn) return action.amount / controls_of(character_, turning_keys(action)).turn;
    if (action.kind != ActionKind::travel) return 0;
    return action.amount / (glm::length(wide(controls_of(character_, action.keys).own)) * player_.body().scale);
}

Result<void> Performer::check(const Script& script) const {
    if (script.actions.size() > Script::max_actions)
        return failure(Cause::over_limit, fmt::format("the script has more than {} actions", Script::max_actions));
    double seconds = 0;
    for (const Action& action : script.actions) {
        const bool has_power = action.amount >= least_jump_power && action.amount <= 1;
        if (!(seconds_of(action) >= 0) || (is_jump(action) && !has_power))
            return failure(Cause::bad_input,
                           fmt::format("\"{}\" has a number that is out of range", to_string(action)));
        if (is_jump(action) && !jump_speed(character_, action.amount))
            return failure(Cause::bad_input, "the client allows no jump with a burden of 200% or more");
        seconds += seconds_of(action);
    }
    if (seconds <= Script::max_seconds) return {};
    return failure(Cause::over_limit,
                   fmt::format("the script takes {:g} seconds, and the limit is {}", seconds, Script::max_seconds));
}

Result<ActionSpan> Performer::perform(const Action& action) {
    ActionSpan span{player_.time()};
    Controls controls = controls_of(character_, action.keys);
    Result<void> done;
    if (action.kind == ActionKind::turn) {
        done = turn(action);
    } else if (is_jump(action)) {
        if (action.kind == ActionKind::standing_jump) controls.own = {};
        done = step(controls, jump_speed(character_, action.amount));
    } else if (action.kind == ActionKind::rest) {
        while (done && !player_.is_lost() && !player_.is_at_rest() && !span.timed_out) {
            done = step({});
            span.timed_out =
                player_.time() - span.start > Script::max_wait - step_seconds() / 2 && !player_.is_at_rest();
        }
    } else if (action.amount > 0) {
        done = repeat(controls, std::max(std::round(seconds_of(action) / step_seconds()), 1.0));
    }
    span.end = player_.time();
    return done.map([&] { return span; });
}

Result<void> Performer::repeat(const Controls& controls, double steps) {
    for (auto left = static_cast<std::size_t>(steps); left > 0; --left) {
        if (Result<void> taken = step(controls); !taken) return taken;
    }
    return {};
}

/// The last step turns by what is left, so that the heading is the same at every frame rate.
Result<void> Performer::turn(const Action& action) {
    const Controls turning = controls_of(character_, turning_keys(action));
    double whole = 0;
    const double part = std::modf(seconds_of(action) / step_seconds(), &whole);
    return repeat(turning, whole).and_then([&] {
        return repeat({.turn = static_cast<float>(turning.turn * part)}, std::ceil(part));
    });
}

Result<void> Performer::step(const Controls& controls, std::optional<float> jump) {
    for (int i = 0; i < frames_a_step_ && !player_.is_lost(); ++i) {
        const RunFrame frame{frame_seconds_, controls, i == 0 ? jump : std::nullopt};
        Result<FrameResult> played = player_.play(frame);
        if (!played) return failure(played.error());
        if (record_ == nullptr) continue;
        if (record_->frames.size() == RunQuery::max_frames)
            return failure(Cause::over_limit,
                           fmt::format("the script comes to more than {} frames", RunQuery::max_frames));
        record_->query.frames.push_back(frame);
        record_->frames.push_back(std::move(*played));
    }
    return {};
}

}  // namespace datscope
