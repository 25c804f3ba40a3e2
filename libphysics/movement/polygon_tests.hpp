// A sphere against one convex polygon, in the space of its mesh (docs/model/movement.md 3.1 and 3.2).
#pragma once

#include <span>

#include "datscope/physics/collision_mesh.hpp"
#include "libphysics/movement/vectors.hpp"

namespace datscope::movement {

/// A body sphere in the space of a mesh.
struct Ball {
    DVec3 center{0};
    double radius = 0;
};

class PolygonTests {
public:
    PolygonTests(const FaceSet& mesh, const Face& face) : plane_(&face.plane), corners_(mesh.corners_of(face)) {}

    /// From either side. A ball that rests exactly on the polygon does not touch it, and nothing touches a polygon
    /// without area, whose plane is NaN.
    bool touches(const Ball& ball) const {
        const double radius = ball.radius - epsilon;
        const double height = height_over(*plane_, ball.center);
        return std::abs(height) <= radius &&
               disc_reaches(ball.center - height * wide(plane_->normal), squared(radius) - squared(height));
    }

    /// Whether the polygon lies under the point, or within `radius` of doing so as measured in its own plane.
    bool holds(const DVec3& point, double radius, const DVec3& up) const;
    /// The inward unit normal of the first edge that the point is beyond. Nothing if it is over the polygon.
    std::optional<DVec3> crossed_edge(const DVec3& point, const DVec3& up) const;
    /// How far beyond the rim the point is, in the polygon's plane. Only for explaining.
    double overhang(const DVec3& point, const DVec3& up) const;

private:
    /// Where the line through the point along `up` meets the plane.
    std::optional<DVec3> shadow(const DVec3& point, const DVec3& up) const;
    /// Whether the disc around a point of the plane meets the polygon.
    bool disc_reaches(const DVec3& center, double squared_radius) const;

    const Plane* plane_;
    std::span<const Vec3> corners_;
};

}  // namespace datscope::movement
