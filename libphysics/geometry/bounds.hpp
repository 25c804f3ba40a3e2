// Boxes around stored vertices.
#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <span>

#include "datscope/dat/mesh.hpp"
#include "datscope/physics/geometry.hpp"

namespace datscope {

inline void extend(Box& box, const Vec3& point) {
    box.min = {std::min(box.min.x, point.x), std::min(box.min.y, point.y), std::min(box.min.z, point.z)};
    box.max = {std::max(box.max.x, point.x), std::max(box.max.y, point.y), std::max(box.max.z, point.z)};
}

/// A single point at the origin if there are no vertices.
inline Box box_around(std::span<const Vertex> vertices) {
    if (vertices.empty()) return {};
    Box box{vertices.front().position, vertices.front().position};
    for (const Vertex& vertex : vertices) extend(box, vertex.position);
    return box;
}

/// 0 inside it.
inline double distance_to_box(const DVec3& point, const Box& box) {
    return glm::distance(point, glm::min(glm::max(point, wide(box.min)), wide(box.max)));
}

/// The least and greatest height of the box's corners over a plane.
inline std::pair<double, double> height_range(const Plane& plane, const Box& box) {
    const Vec3& n = plane.normal;
    const DVec3 lowest(n.x < 0 ? box.max.x : box.min.x, n.y < 0 ? box.max.y : box.min.y,
                       n.z < 0 ? box.max.z : box.min.z);
    const DVec3 highest(n.x < 0 ? box.min.x : box.max.x, n.y < 0 ? box.min.y : box.max.y,
                        n.z < 0 ? box.min.z : box.max.z);
    return {height_over(plane, lowest), height_over(plane, highest)};
}

}  // namespace datscope
