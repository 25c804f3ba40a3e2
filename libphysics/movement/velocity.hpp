// The two ways in which a velocity is set from outside (docs/model/motion.md 3).
#pragma once

#include "datscope/physics/motion.hpp"

namespace datscope::movement {

inline DVec3 within_speed_limit(const DVec3& velocity) {
    const double speed = glm::length(velocity);
    return speed > max_body_speed ? velocity * (max_body_speed / speed) : velocity;
}

/// In world axes. The body's scale plays no part.
inline Vec3 takeoff_velocity(const Frame& body, const Vec3& takeoff, double upward_speed) {
    return narrow(within_speed_limit(Transform(body).rotate_out({takeoff.x, takeoff.y, upward_speed})));
}

}  // namespace datscope::movement
