// Finding ground and keeping to it: stepping up and down, and what happens at an edge (docs/model/movement.md 7.2 to
// 7.5).
#pragma once

#include "libphysics/movement/transition.hpp"

namespace datscope::movement {

/// How one attempt of `insert` ends.
struct Attempt {
    Outcome outcome;
    bool is_final;  ///< Otherwise the outcome stands only if there are no attempts left.

    static Attempt answer(Outcome outcome) { return {outcome, true}; }
    static Attempt again(Outcome pending) { return {pending, false}; }
};

/// How far to look for ground, and how steep it may be.
struct Reach {
    double height;
    double min_normal_z;
};

Reach step_up_reach(const Transition& t);

/// A step down that starts where the mover stands, so that the ground it finds lifts it. A failure restores the trial.
bool step_up(Transition& t, const DVec3& obstacle_normal);

/// One or two probes downwards. A failure undoes nothing.
bool descend(Transition& t, const Reach& reach);

/// The half-radius rule: a foot can settle on a polygon that it overlaps only at the rim, and this refuses that perch.
bool is_supported(Transition& t, double min_normal_z);

/// For a walker that has lost contact: steps down, or else keeps to the edge or leaves the ground.
Attempt follow_ground(Transition& t);

}  // namespace datscope::movement
