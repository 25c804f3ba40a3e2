// Refusing, by name, what the model has no answer for.
#pragma once

#include "datscope/physics/motion.hpp"

namespace datscope::movement {

Result<void> check_placement(const Mover& mover, const Position& position);
Result<void> check_move(const Mover& mover, const MoverState& from, const Position& to, const Vec3& takeoff);
Result<void> check_step(const MovingBody& body, const Controls& controls, double seconds);
Result<void> check_server_object(const ServerObject& object);

}  // namespace datscope::movement
