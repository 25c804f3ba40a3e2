// A move from beginning to end (docs/model/movement.md 8.1 to 8.3).
#pragma once

#include "libphysics/movement/transition.hpp"

namespace datscope::movement {

/// `t` is fresh, and starts at the position of `from`.
MoveResult run_move(Transition& t, const MoverState& from, const Position& to, const Vec3& takeoff);

/// Whether the client's update loop would make no transition of it.
bool stays_put(const Mover& mover, const MoverState& from, const Position& to);

/// The result of a move that fails or is not tried: the mover only turns.
MoveResult refused_move(const MoverState& from, const Position& to);

}  // namespace datscope::movement
