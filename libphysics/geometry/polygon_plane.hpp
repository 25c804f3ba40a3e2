// `polygon_plane` where a compiler can see it: each landblock has 128 triangles of terrain.
#pragma once

#include <cmath>
#include <optional>

#include "datscope/dat/primitives.hpp"

namespace datscope {

/// Of at least three corners.
template <class Corners>
std::optional<Plane> plane_of_corners(const Corners& corners) {
    // Floats throughout, in this order: users' fixtures hold these very bits.
    const auto from_first = [&](const Vec3& v) {
        return Vec3{v.x - corners[0].x, v.y - corners[0].y, v.z - corners[0].z};
    };
    Vec3 sum;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        const Vec3 a = from_first(corners[i]);
        const Vec3 b = from_first(corners[i + 1]);
        sum.x += a.y * b.z - a.z * b.y;
        sum.y += a.z * b.x - a.x * b.z;
        sum.z += a.x * b.y - a.y * b.x;
    }
    const float length = std::sqrt((sum.x * sum.x + sum.y * sum.y) + sum.z * sum.z);
    if (!(length >= 1e-8F)) return std::nullopt;

    const Vec3 normal{sum.x / length, sum.y / length, sum.z / length};
    float heights = 0;
    for (const Vec3& v : corners) heights += (normal.x * v.x + normal.y * v.y) + normal.z * v.z;
    return Plane{normal, -(heights / static_cast<float>(corners.size()))};
}

}  // namespace datscope
