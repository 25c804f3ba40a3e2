// Putting a mover somewhere without a path (docs/model/movement.md 8.4).
#pragma once

#include "libphysics/movement/transition.hpp"

namespace datscope::movement {

/// `t` is fresh, and starts in the present cell that the position is really in.
PlaceResult run_placement(Transition& t, Sliding sliding);

}  // namespace datscope::movement
