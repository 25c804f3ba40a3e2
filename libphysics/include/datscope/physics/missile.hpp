// Shooting: a run whose mover is an arrow or a bolt (docs/model/motion.md 3.3).
#pragma once

#include <optional>

#include "datscope/physics/run.hpp"

namespace datscope {

/// Gives the query the flags, friction and elasticity that ACE's world data gives a bolt, or with `gravity` an arrow.
/// The body is a stand-in: one sphere of 0.1 m about the origin. It starts in the air.
void make_missile(RunQuery& query, bool gravity);

/// Metres a second in world axes. `heading` is in degrees clockwise from north, and `pitch` in degrees upward.
Vec3 shot_velocity(double speed, double heading, double pitch);

/// The pitch at which a missile in free flight passes through the point that is `way` from it: with gravity, the
/// lower of the two. Nothing if it is out of range.
std::optional<double> pitch_to_hit(const DVec3& way, double speed, bool gravity);

}  // namespace datscope
