// When a client's value is the same as retail's (docs/model/snapshots.md 2). What is not finite is never the same.
#pragma once

#include <span>
#include <vector>

#include "datscope/physics/object.hpp"

namespace datscope {

inline constexpr double length_tolerance = 0.01;  ///< Metres.
inline constexpr double scale_tolerance = 0.01;
inline constexpr double least_rotation_dot = 0.99999;  ///< About half a degree.

bool same_length(double a, double b);
bool same_scale(double a, double b);
bool same_point(const Vec3& a, const Vec3& b);
/// Neither need be of unit length, and a quaternion is the same as its negation.
bool same_rotation(const Quat& a, const Quat& b);
/// NaN if either has no length.
double degrees_between(const Quat& a, const Quat& b);
bool same_frame(const Frame& a, const Frame& b);
/// By type and by the values that the type has. `index` and `mesh` play no part.
bool same_shape(const Shape& a, const Shape& b);

/// A point that moves with a frame's rotation as well as its origin, for looking frames up in a PointIndex. Those of
/// two frames that are the same lie within `pose_tolerance`.
DVec3 pose_point(const Frame& frame);
inline constexpr double pose_tolerance = 2 * length_tolerance;
/// As much of its frame as counts.
inline Frame pose_of(const Shape& shape) {
    return shape.type == ShapeSource::bsp ? shape.frame : Frame{shape.frame.origin};
}

/// The shapes that can stop a mover: none for a marker or a second building, whatever their models hold.
std::vector<Shape> blocking_shapes(const Object& object);

struct ShapeDifference {
    std::vector<Shape> only_retail;
    std::vector<Shape> only_client;

    bool empty() const { return only_retail.empty() && only_client.empty(); }
    /// The radius of the largest of them, in metres: a Finding's `size`.
    double size() const;
};

/// In any order. Each shape is used once, so a doubled one is left over.
ShapeDifference compare_shapes(std::span<const Shape> retail, std::span<const Shape> client);

/// The cells in ascending order and without repeats, as retail's are.
std::vector<CellId> ascending_once(std::span<const CellId> cells);

}  // namespace datscope
