// Frames, boxes and planes at work. What is stored is a float; a formula is worked in double and rounded once
// (docs/model/world.md 1.3).
#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "datscope/dat/primitives.hpp"

namespace datscope {

using DVec3 = glm::dvec3;

/// The client's one tolerance, in metres.
inline constexpr double epsilon = 0.0002F;
/// The least z of the normal of ground that one can stand on: a slope of 48.4 degrees.
inline constexpr double floor_z = 0.66417414F;

inline DVec3 wide(const Vec3& v) {
    return {v.x, v.y, v.z};
}

inline Vec3 narrow(const DVec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// Signed: positive on the side that the normal points to.
inline double height_over(const Plane& plane, const DVec3& point) {
    return glm::dot(wide(plane.normal), point) + plane.d;
}

/// A frame with its axes worked out. "Out" is from the frame to its landblock, "in" the other way.
class Transform {
public:
    Transform() = default;
    explicit Transform(const Frame& frame);

    const Frame& frame() const { return frame_; }
    const Vec3& origin() const { return frame_.origin; }
    const Quat& rotation() const { return frame_.rotation; }
    const Vec3& x_axis() const { return x_; }
    const Vec3& y_axis() const { return y_; }
    const Vec3& z_axis() const { return z_; }

    void set_origin(const Vec3& origin) { frame_.origin = origin; }

    DVec3 rotate_out(const DVec3& v) const { return v.x * wide(x_) + v.y * wide(y_) + v.z * wide(z_); }
    DVec3 rotate_in(const DVec3& v) const {
        return {glm::dot(v, wide(x_)), glm::dot(v, wide(y_)), glm::dot(v, wide(z_))};
    }
    DVec3 out(const DVec3& point) const { return wide(frame_.origin) + rotate_out(point); }
    DVec3 in(const DVec3& point) const { return rotate_in(point - wide(frame_.origin)); }

private:
    Frame frame_;
    Vec3 x_{1, 0, 0};
    Vec3 y_{0, 1, 0};
    Vec3 z_{0, 0, 1};
};

/// `child`, given in `parent` with its origin multiplied by `scale`, in the parent's landblock.
Frame compose(const Transform& parent, const Frame& child, float scale = 1);

/// Degrees clockwise from north; 0 for a vector too short to have a direction.
double heading_of(double x, double y);
/// The same for the way that the frame's y points.
double heading_of_frame(const Frame& frame);
/// The level unit vector of a heading.
DVec3 way_of_heading(double degrees);
/// The rotation that faces `degrees`. Part of the old pitch survives; roll and the old heading do not.
Quat turned_to_heading(const Quat& rotation, double degrees);

/// Along the axes of whatever frame it is in.
struct Box {
    Vec3 min;
    Vec3 max;
};

/// The box around the eight corners of `box`, taken out of `from`, moved by `offset`, and taken into `to` if given.
Box carry_box(const Box& box, const Transform& from, const DVec3& offset = DVec3(0), const Transform* to = nullptr);

}  // namespace datscope
