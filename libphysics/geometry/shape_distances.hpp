// Plain geometry on a posed shape, for people who ask what is near. Collision never uses it.
#pragma once

#include <optional>
#include <vector>

#include "datscope/physics/object.hpp"

namespace datscope {

/// A point of a shape's surface, in the shape's landblock.
struct SurfacePoint {
    DVec3 point{0};
    DVec3 normal{0, 0, 1};
    const Face* polygon = nullptr;  ///< Of a BSP.
};

enum class Polygons : std::uint8_t {
    all,
    walls,  ///< Too steep to be a floor or a ceiling.
    /// Those walls that a player whose feet are at the point could meet: facing it, and between the feet and the head.
    walls_before_player,
};

/// All in one frame.
DVec3 nearest_on_polygon(std::span<const Vec3> corners, const Plane& plane, const DVec3& point);

/// Nothing if the whole surface is further away than `reach`.
std::optional<SurfacePoint> nearest_point(const Shape& shape, const DVec3& from, double reach,
                                          Polygons polygons = Polygons::all);

/// For a BSP: whether the point is in a solid leaf.
bool encloses(const Shape& shape, const DVec3& point);

/// Where the vertical line through the point meets the surface, in no particular order.
std::vector<SurfacePoint> vertical_crossings(const Shape& shape, const DVec3& through);

/// A sphere around the shape, in its landblock. A BSP without its mesh counts as a point.
Sphere bounds_of(const Shape& shape);

}  // namespace datscope
