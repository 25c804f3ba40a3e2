// What it takes to jump from one place to another, found by jumping (docs/model/motion.md 8).
#pragma once

#include <optional>
#include <vector>

#include "datscope/physics/script.hpp"

namespace datscope {

struct JumpQuery {
    static constexpr double max_distance = 100;  ///< Metres from the start to the goal, leaving out height.
    static constexpr double max_within = 20;
    static constexpr double max_back_up = 8;  ///< Metres behind the start from which a running jump is tried.
    static constexpr int power_steps = 100;   ///< The powers tried are the multiples of its inverse.
    static constexpr int max_skill = 1000;    ///< The highest Jump skill tried.

    RunQuery run;  ///< The mover and its start. It faces the goal, whatever the heading, and the frames are ignored.
    Position goal;
    Performance performance{};
    /// A jump lands if it touches down or comes to rest within so many metres of the goal, and from where it rests the
    /// mover can walk straight there.
    double within = 1;
};

struct JumpAttempt {
    ScriptQuery query;  ///< Repeats it.
    ScriptAnswer run;
    double power = 0;
    Position takeoff;
    std::optional<Position> touchdown;  ///< Nothing if it fell past the goal, or was lost.
    std::optional<Position> rest;       ///< Likewise.
    bool ends_with_walk = false;        ///< It rests on a rim or just below the goal, so its script walks there.
    double closest = 0;                 ///< Metres from the goal, at the nearest that it came until it touched down.
    bool lands = false;
    bool can_walk_on = false;            ///< From where it came to rest, straight to the goal.
    std::vector<double> rates_missed{};  ///< Those of `compared_frame_rates` at which a jump that lands does not.
};

/// The answers for one way of approaching. A search proves what it finds, and not what it misses.
struct JumpWay {
    std::optional<JumpAttempt> least_power;  ///< With the character's own skill.
    std::optional<JumpAttempt> least_skill;  ///< At full power.
    std::optional<JumpAttempt> best_miss;    ///< With the character's own skill, if no power lands.
};

/// If the start does not fit, nothing else is filled in.
struct JumpAnswer : PlaceAnswer {
    Position goal{};  ///< Where the mover stands when it is put there.
    float heading = 0;
    bool can_walk = false;  ///< Straight to the goal, with no jump.
    JumpWay standing{};     ///< From the start itself.
    JumpWay running{};      ///< From any step of a run at the goal, which may begin by backing up.

    bool lands() const { return standing.least_power || running.least_power; }
};

}  // namespace datscope
