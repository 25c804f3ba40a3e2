// One jump at a goal, and whether it lands there.
#pragma once

#include "libphysics/query/performer.hpp"

namespace datscope {

struct Flight {
    std::optional<Position> touchdown;
    std::optional<Position> rest{};
    /// A walk to the goal, if it rests below that or on an imaginary floor: it has caught a rim, say.
    std::optional<Action> last_walk{};
    double closest = 0;  ///< Metres from the goal, until it touched down.
    double miss = 0;     ///< The same for the nearer of its touchdown and its rest. Only with `can_walk_on`.
    bool can_walk_on = false;
    bool lands = false;

    bool is_better_than(const Flight& other) const {
        if (can_walk_on != other.can_walk_on) return can_walk_on;
        return can_walk_on ? miss < other.miss : closest < other.closest;
    }
};

class JumpTarget {
public:
    /// `goal` is where the mover stands. `setting` must outlive the target.
    JumpTarget(const QuerySetting& setting, const Position& goal, double within)
        : setting_(setting), goal_(goal), within_(within) {}

    DVec3 way_from(const Position& position) const { return displacement(position, goal_); }
    /// Metres, leaving out height.
    double range_from(const Position& position) const;
    /// Whether it gets there along a straight line, on walkable ground all the way.
    Result<bool> is_walked_to(const Mover& mover, MoverState from) const;
    /// False only if no flight with these speeds, in metres a second, could land.
    bool is_in_reach(const Position& takeoff, double ahead, double upward) const;
    /// The jump, a wait, and any `last_walk`. The one test of whether a jump lands.
    Result<Flight> try_jump(Performer performer, const Action& jump) const;

private:
    /// From the touchdown on.
    Result<void> judge_landing(Performer& performer, bool is_wedged, Flight& flight) const;
    /// By more than the slope of its own ground makes up.
    bool is_below_goal(const MoverState& standing) const;
    double distance_from(const Position& position) const { return glm::length(way_from(position)); }

    const QuerySetting& setting_;
    Position goal_;
    double within_;
};

}  // namespace datscope
