// A run written as a player would tell it: "run 3; turn 180; jump 0.8; wait" (docs/model/motion.md 6).
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "datscope/physics/player_speeds.hpp"
#include "datscope/physics/run.hpp"

namespace datscope {

enum class ActionKind : std::uint8_t {
    hold,           ///< The keys, which may be none, for `amount` seconds.
    travel,         ///< The keys for as long as `amount` metres take on open, level ground.
    turn,           ///< By `amount` degrees clockwise, on the spot.
    jump,           ///< With the power `amount` and the keys held. It lasts one step.
    standing_jump,  ///< The same from a standstill, where the keys only aim it.
    rest,           ///< No keys, until the body is at rest or `Script::max_wait` has passed.
};

struct Action {
    ActionKind kind = ActionKind::rest;
    double amount = 0;
    HeldKeys keys{};

    friend bool operator==(const Action&, const Action&) = default;
};

struct Script {
    static constexpr std::size_t max_actions = 1000;
    static constexpr double max_seconds = 600;  ///< Of all its actions, not counting those of kind `rest`.
    static constexpr double max_wait = 60;      ///< Seconds, for each of those.

    std::vector<Action> actions;
};

/// Safe on any bytes. A message gives the position of the word at fault, and the words that could stand there.
Result<Script> parse_script(std::string_view text);
/// In the words of `parse_script`. A `jump` is written without its keys, since it has those of the action before it.
std::string to_string(const Action& action);
std::string to_string(const Script& script);

/// Who plays a script, and on what machine.
struct Performance {
    static constexpr double min_frame_rate = 5;
    static constexpr double max_frame_rate = 500;
    static constexpr double max_skill = 10'000;

    Character character{};
    double frame_rate = 30;  ///< Frames a second. An action lasts a whole number of the steps that this gives.
};

/// How long each step lasts at a steady frame rate, which is within the limits of `Performance`.
double step_seconds(double frame_rate);

struct ScriptQuery {
    RunQuery run;  ///< Its frames are ignored. It is explained whatever it says.
    Script script;
    Performance performance{};
};

enum class RunEnding : std::uint8_t { at_rest, hanging, sliding, in_flight, lost };

/// How a script ends at one frame rate.
struct RateOutcome {
    /// Metres between two ends that count as the same. It is as far as a run-up can be trusted.
    static constexpr double same_end = 1;
    /// The same if the events are alike. The step alone changes the slide after a running jump by more than a metre.
    static constexpr double same_end_of_same_story = 3;

    double frame_rate = 0;
    RunEnding ending = RunEnding::at_rest;
    MoverState end;                     ///< If it is lost, with its last position in a cell.
    std::optional<RunEvent> first_hit;  ///< A missile's.
    bool agrees = true;                 ///< With the outcome at the query's own rate.
};

/// The frame rates that give the steps which the client commonly takes.
inline constexpr std::array<double, 3> compared_frame_rates{15, 20, 30};

struct ActionSpan {
    double start = 0;  ///< Seconds.
    double end = 0;
    bool timed_out = false;  ///< It waited for a rest that did not come.
};

struct ScriptAnswer : RunAnswer {
    RunQuery query{};                 ///< With the frames that the script came to. Run again, it gives the same.
    std::vector<ActionSpan> spans{};  ///< One for each action that began.
    RateOutcome outcome{};
    std::vector<RateOutcome> rates{};  ///< At `compared_frame_rates`. None if the start does not fit.
};

std::string_view name_of(RunEnding ending);

}  // namespace datscope
