// What comes before and after each sub-step of a move (docs/model/movement.md 7.6 and 7.7).
#pragma once

#include "libphysics/movement/transition.hpp"

namespace datscope::movement {

/// The stall count at which a falling mover is given an imaginary floor.
inline constexpr int wedged_stall = 3;

/// Bends an intended offset to the ground and the wall that the last sub-step left. It may also lift the trial.
DVec3 steer(Transition& t, const DVec3& intended);

/// Whether steering has left too little of an offset to try.
inline bool is_negligible(const DVec3& offset) {
    return squared(offset) < squared(epsilon);
}

/// Accepts the trial position if `insert` answered `ok`, undoes it otherwise, and prepares for the next sub-step.
void conclude_substep(Transition& t, Outcome outcome);

}  // namespace datscope::movement
