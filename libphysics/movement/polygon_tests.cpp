#include "libphysics/movement/polygon_tests.hpp"

#include <algorithm>
#include <limits>

namespace datscope::movement {
namespace {

/// An edge as seen from a point of the polygon's plane.
struct Edge {
    /// Edge 0 runs from the last corner to the first.
    Edge(std::span<const Vec3> corners, std::size_t index, const Vec3& normal, const DVec3& point) {
        const DVec3 start = wide(corners[(index == 0 ? corners.size() : index) - 1]);
        along = wide(corners[index]) - start;
        inward = glm::cross(wide(normal), along);
        to_point = point - start;
        depth = glm::dot(to_point, inward);
    }

    DVec3 along;
    DVec3 inward;    ///< As long as the edge.
    DVec3 to_point;  ///< From the edge's start.
    double depth;    ///< How far inside the edge the point is, times the edge's length.
};

}  // namespace

bool PolygonTests::disc_reaches(const DVec3& center, double squared_radius) const {
    bool inside = true;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        const Edge edge(corners_, i, plane_->normal, center);
        if (edge.depth < 0) {
            if (squared(edge.depth) > squared_radius * squared(edge.inward)) return false;
            const double beside = glm::dot(edge.to_point, edge.along);
            if (beside >= 0 && beside <= squared(edge.along)) return true;
            inside = false;
        }
        if (squared(edge.to_point) <= squared_radius) return true;
    }
    return inside;
}

std::optional<DVec3> PolygonTests::shadow(const DVec3& point, const DVec3& up) const {
    const double rise = glm::dot(wide(plane_->normal), up);
    if (std::abs(rise) < epsilon) return std::nullopt;
    return point - up * (height_over(*plane_, point) / rise);
}

bool PolygonTests::holds(const DVec3& point, double radius, const DVec3& up) const {
    const std::optional<DVec3> below = shadow(point, up);
    return below && disc_reaches(*below, squared(radius));
}

std::optional<DVec3> PolygonTests::crossed_edge(const DVec3& point, const DVec3& up) const {
    const std::optional<DVec3> below = shadow(point, up);
    for (std::size_t i = 0; below && i < corners_.size(); ++i) {
        const Edge edge(corners_, i, plane_->normal, *below);
        if (edge.depth < 0) return glm::normalize(edge.inward);
    }
    return std::nullopt;
}

double PolygonTests::overhang(const DVec3& point, const DVec3& up) const {
    if (!crossed_edge(point, up)) return 0;
    const DVec3 below = *shadow(point, up);
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        const Edge edge(corners_, i, plane_->normal, below);
        if (squared(edge.along) == 0) continue;
        const double share = std::clamp(glm::dot(edge.to_point, edge.along) / squared(edge.along), 0.0, 1.0);
        nearest = std::min(nearest, glm::length(edge.to_point - share * edge.along));
    }
    return nearest;
}

}  // namespace datscope::movement
