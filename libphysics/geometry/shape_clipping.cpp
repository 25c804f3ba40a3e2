#include "libphysics/geometry/shape_clipping.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "libphysics/geometry/shape_distances.hpp"

namespace datscope {
namespace {

constexpr int lines_around = 16;

/// Clips one convex outline after another, and gathers what is left. An outline may be a line of two points.
class Clipper {
public:
    explicit Clipper(std::span<const Plane> region) : region_(region) {}

    void add_corner(const DVec3& corner) { outline_.push_back(corner); }

    void end_outline() {
        for (const Plane& plane : region_) cut(plane);
        points_.insert(points_.end(), outline_.begin(), outline_.end());
        outline_.clear();
    }

    void add_line(const DVec3& from, const DVec3& to) {
        outline_ = {from, to};
        end_outline();
    }

    std::vector<DVec3> take_points() { return std::move(points_); }

private:
    void cut(const Plane& plane) {
        if (outline_.empty()) return;
        kept_.clear();
        DVec3 from = outline_.back();
        double from_height = height_over(plane, from);
        for (const DVec3& to : outline_) {
            const double to_height = height_over(plane, to);
            if (from_height * to_height < 0)
                kept_.push_back(from + (to - from) * (from_height / (from_height - to_height)));
            if (to_height >= 0) kept_.push_back(to);
            from = to;
            from_height = to_height;
        }
        outline_.swap(kept_);
    }

    std::span<const Plane> region_;
    std::vector<DVec3> outline_;
    std::vector<DVec3> kept_;
    std::vector<DVec3> points_;
};

/// Most meshes whose bounds reach a region stay outside it, and this finds so more cheaply than clipping does.
bool is_mesh_behind(const Shape& shape, const Transform& frame, const Plane& plane) {
    const DVec3 normal = frame.rotate_in(wide(plane.normal)) * double{shape.scale};
    const double origin_height = height_over(plane, wide(frame.origin()));
    return std::ranges::all_of(shape.mesh->corners,
                               [&](const Vec3& corner) { return origin_height + glm::dot(normal, wide(corner)) < 0; });
}

void clip_mesh(const Shape& shape, std::span<const Plane> region, Clipper& clipper) {
    const Transform frame(shape.frame);
    if (std::ranges::any_of(region, [&](const Plane& plane) { return is_mesh_behind(shape, frame, plane); })) return;
    for (const Face& face : shape.mesh->faces) {
        for (const Vec3& corner : shape.mesh->corners_of(face))
            clipper.add_corner(frame.out(wide(corner) * double{shape.scale}));
        clipper.end_outline();
    }
}

void clip_primitive(const Shape& shape, Clipper& clipper) {
    const DVec3 origin = wide(shape.frame.origin);
    const bool is_sphere = shape.type == ShapeSource::sphere;
    const DVec3 up(0, 0, is_sphere ? shape.radius : shape.height);
    clipper.add_line(is_sphere ? origin - up : origin, origin + up);
    for (int i = 0; i < lines_around; ++i) {
        const double angle = 2 * std::numbers::pi * i / lines_around;
        // Rounded, so that the last bits of a platform's sine play no part.
        const DVec3 out = wide(narrow(DVec3(std::cos(angle), std::sin(angle), 0))) * double{shape.radius};
        if (is_sphere) {
            const DVec3 slanted = (out + up) / std::numbers::sqrt2;
            clipper.add_line(origin, origin + out);
            clipper.add_line(origin - slanted, origin + slanted);
        } else {
            clipper.add_line(origin + out, origin + out + up);
        }
    }
}

/// Whether all of a cylsphere, or the bounds of another shape, is on the negative side.
bool is_behind(const Shape& shape, const Sphere& bounds, const Plane& plane) {
    if (shape.type != ShapeSource::cylsphere) return height_over(plane, wide(bounds.center)) < -bounds.radius;
    const DVec3 normal = wide(plane.normal);
    const double rim = shape.radius * glm::length(DVec3(normal.x, normal.y, 0));
    return height_over(plane, wide(shape.frame.origin)) + rim + std::max(0.0, normal.z * shape.height) < 0;
}

}  // namespace

std::vector<DVec3> points_inside(const Shape& shape, std::span<const Plane> region) {
    const Sphere bounds = bounds_of(shape);
    if (std::ranges::any_of(region, [&](const Plane& plane) { return is_behind(shape, bounds, plane); })) return {};
    Clipper clipper(region);
    if (shape.type == ShapeSource::bsp) {
        clip_mesh(shape, region, clipper);
    } else {
        clip_primitive(shape, clipper);
    }
    return clipper.take_points();
}

Plane plane_through(const DVec3& point, const DVec3& normal) {
    return {narrow(normal), static_cast<float>(-glm::dot(normal, point))};
}

Plane plane_out_of(const Transform& frame, const Plane& plane, const DVec3& offset) {
    const DVec3 normal = wide(plane.normal);
    return plane_through(frame.out(normal * -double{plane.d}) + offset, frame.rotate_out(normal));
}

}  // namespace datscope
