// The notation of docs/model/movement.md 1.3.
#pragma once

#include <cmath>
#include <optional>

#include "datscope/physics/geometry.hpp"

namespace datscope::movement {

inline constexpr DVec3 world_up{0, 0, 1};

inline double squared(double x) {
    return x * x;
}

inline double squared(const DVec3& v) {
    return glm::dot(v, v);
}

inline DVec3 horizontal(const DVec3& v) {
    return {v.x, v.y, 0};
}

inline DVec3 vertical(double z) {
    return {0, 0, z};
}

/// Nothing for a vector that is too short to have a direction.
inline std::optional<DVec3> direction_of(const DVec3& v) {
    const double length = glm::length(v);
    return length >= epsilon ? std::optional(v / length) : std::nullopt;
}

inline Vec3 direction_or_zero(const DVec3& v) {
    return narrow(direction_of(v).value_or(DVec3(0)));
}

inline Plane plane_through(const DVec3& point, const DVec3& normal) {
    return {narrow(normal), static_cast<float>(-glm::dot(normal, point))};
}

/// False for a vector with a NaN in it.
inline bool is_within(const Vec3& v, double bound) {
    return std::abs(v.x) <= bound && std::abs(v.y) <= bound && std::abs(v.z) <= bound;
}

}  // namespace datscope::movement
