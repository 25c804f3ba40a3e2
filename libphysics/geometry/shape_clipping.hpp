// The part of a shape that lies inside a convex region.
#pragma once

#include <span>
#include <vector>

#include "datscope/physics/object.hpp"

namespace datscope {

/// The corners of what is left of the shape on the positive side of all the planes, which are in the shape's landblock.
/// A cylsphere or sphere is taken as a bundle of lines through it, so every point given really is in the shape, and a
/// sliver of a few percent of the radius can be missed.
std::vector<DVec3> points_inside(const Shape& shape, std::span<const Plane> region);

/// The plane through `point` whose positive side is towards the unit vector `normal`.
Plane plane_through(const DVec3& point, const DVec3& normal);

/// A plane of `frame`, in that frame's landblock and moved by `offset`.
Plane plane_out_of(const Transform& frame, const Plane& plane, const DVec3& offset = DVec3(0));

}  // namespace datscope
