#include "libphysics/geometry/shape_distances.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace datscope {
namespace {

constexpr DVec3 up{0, 0, 1};

DVec3 level_part(const DVec3& v) {
    return {v.x, v.y, 0};
}

DVec3 direction_or(const DVec3& v, const DVec3& fallback) {
    return glm::length(v) < epsilon ? fallback : glm::normalize(v);
}

/// A BSP's own space.
class MeshSpace {
public:
    explicit MeshSpace(const Shape& shape) : frame_(shape.frame), scale_(shape.scale) {}

    DVec3 in(const DVec3& point) const { return frame_.in(point) / scale_; }
    DVec3 out(const DVec3& point) const { return frame_.out(point * scale_); }
    DVec3 local_up() const { return frame_.rotate_in(up); }
    DVec3 normal_of(const Face& face) const { return frame_.rotate_out(wide(face.plane.normal)); }

private:
    Transform frame_;
    double scale_;
};

/// `point` is in the polygon's plane. Its rim counts.
bool covers(std::span<const Vec3> corners, const DVec3& normal, const DVec3& point) {
    DVec3 from = wide(corners.back());
    for (const Vec3& corner : corners) {
        const DVec3 inward = glm::cross(normal, wide(corner) - from);
        if (glm::dot(point - from, inward) < -epsilon * glm::length(inward)) return false;
        from = wide(corner);
    }
    return true;
}

bool is_before_player(const MeshSpace& space, std::span<const Vec3> corners, const Face& face, const DVec3& feet) {
    constexpr double ankle = 0.05, head = 1.83;  // The player's.
    const auto heights =
        corners | std::views::transform([&](const Vec3& corner) { return space.out(wide(corner)).z - feet.z; });
    return height_over(face.plane, space.in(feet)) > -epsilon && std::ranges::max(heights) > ankle &&
           std::ranges::min(heights) < head;
}

std::optional<SurfacePoint> nearest_on_mesh(const Shape& shape, const DVec3& from, double reach, Polygons polygons) {
    const MeshSpace space(shape);
    const Sphere& bounds = shape.mesh->root_sphere();
    if (glm::distance(space.out(wide(bounds.center)), from) > reach + bounds.radius * shape.scale) return std::nullopt;

    const DVec3 local = space.in(from);
    std::optional<SurfacePoint> nearest;
    for (const Face& face : shape.mesh->faces) {
        if (!face.has_plane) continue;
        const DVec3 normal = space.normal_of(face);
        if (polygons != Polygons::all && std::abs(normal.z) >= floor_z) continue;
        if (polygons == Polygons::walls_before_player &&
            !is_before_player(space, shape.mesh->corners_of(face), face, from))
            continue;
        const DVec3 point = space.out(nearest_on_polygon(shape.mesh->corners_of(face), face.plane, local));
        if (!nearest || glm::distance(point, from) < glm::distance(nearest->point, from))
            nearest = {point, normal, &face};
    }
    return nearest;
}

SurfacePoint nearest_on_sphere(const Shape& shape, const DVec3& from) {
    const DVec3 normal = direction_or(from - wide(shape.frame.origin), up);
    return {wide(shape.frame.origin) + normal * double{shape.radius}, normal};
}

SurfacePoint nearest_on_cylinder(const Shape& shape, const DVec3& from) {
    const DVec3 base = wide(shape.frame.origin);
    const DVec3 outward = direction_or(level_part(from - base), {1, 0, 0});
    const double radius = shape.radius;
    const double height = std::max(shape.height, 0.0F);
    const DVec3 over_cap = outward * std::min(glm::length(level_part(from - base)), radius);
    return std::ranges::min(
        {SurfacePoint{base + outward * radius + up * std::clamp(from.z - base.z, 0.0, height), outward},
         SurfacePoint{base + over_cap + up * height, up}, SurfacePoint{base + over_cap, -up}},
        {}, [&](const SurfacePoint& candidate) { return glm::distance(candidate.point, from); });
}

bool in_solid_leaf(const CollisionMesh& mesh, const DVec3& point) {
    if (glm::distance(wide(mesh.root_sphere().center), point) > mesh.root_sphere().radius) return false;
    const BspNode* node = &mesh.nodes.front();
    while (!node->is_leaf()) {
        const std::int32_t child = height_over(node->plane, point) >= 0 ? node->positive : node->negative;
        if (child == BspNode::no_child) return false;
        node = &mesh.nodes[static_cast<std::size_t>(child)];
    }
    return node->solid && node->polygon_count > 0;  // The client passes through a solid leaf without polygons.
}

std::vector<SurfacePoint> mesh_crossings(const Shape& shape, const DVec3& through) {
    const MeshSpace space(shape);
    const Sphere& bounds = shape.mesh->root_sphere();
    if (glm::length(level_part(space.out(wide(bounds.center)) - through)) > bounds.radius * shape.scale) return {};

    const DVec3 local = space.in(through);
    const DVec3 local_up = space.local_up();
    std::vector<SurfacePoint> crossings;
    for (const Face& face : shape.mesh->faces) {
        const double tilt = glm::dot(wide(face.plane.normal), local_up);
        if (!face.has_plane || std::abs(tilt) < epsilon) continue;
        const DVec3 in_plane = local - local_up * (height_over(face.plane, local) / tilt);
        if (covers(shape.mesh->corners_of(face), wide(face.plane.normal), in_plane)) {
            crossings.push_back({space.out(in_plane), space.normal_of(face), &face});
        }
    }
    return crossings;
}

}  // namespace

DVec3 nearest_on_polygon(std::span<const Vec3> corners, const Plane& plane, const DVec3& point) {
    const DVec3 in_plane = point - height_over(plane, point) * wide(plane.normal);
    if (covers(corners, wide(plane.normal), in_plane)) return in_plane;

    DVec3 from = wide(corners.back());
    DVec3 nearest = from;
    for (const Vec3& corner : corners) {
        const DVec3 edge = wide(corner) - from;
        const double squared_length = glm::dot(edge, edge);
        const double along =
            squared_length > 0 ? std::clamp(glm::dot(point - from, edge) / squared_length, 0.0, 1.0) : 0;
        const DVec3 candidate = from + along * edge;
        if (glm::distance(candidate, point) < glm::distance(nearest, point)) nearest = candidate;
        from = wide(corner);
    }
    return nearest;
}

std::optional<SurfacePoint> nearest_point(const Shape& shape, const DVec3& from, double reach, Polygons polygons) {
    std::optional<SurfacePoint> nearest;
    if (shape.type == ShapeSource::bsp) nearest = nearest_on_mesh(shape, from, reach, polygons);
    if (shape.type == ShapeSource::sphere) nearest = nearest_on_sphere(shape, from);
    if (shape.type == ShapeSource::cylsphere) nearest = nearest_on_cylinder(shape, from);
    return nearest && glm::distance(nearest->point, from) <= reach ? nearest : std::nullopt;
}

bool encloses(const Shape& shape, const DVec3& point) {
    if (shape.type == ShapeSource::bsp) return in_solid_leaf(*shape.mesh, MeshSpace(shape).in(point));
    const DVec3 offset = point - wide(shape.frame.origin);
    if (shape.type == ShapeSource::sphere) return glm::length(offset) < shape.radius;
    return glm::length(level_part(offset)) < shape.radius && offset.z > 0 && offset.z < shape.height;
}

std::vector<SurfacePoint> vertical_crossings(const Shape& shape, const DVec3& through) {
    if (shape.type == ShapeSource::bsp) return mesh_crossings(shape, through);

    const DVec3 origin = wide(shape.frame.origin);
    const DVec3 sideways = level_part(through - origin);
    const double radius = shape.radius;
    if (glm::length(sideways) >= radius) return {};
    if (shape.type == ShapeSource::cylsphere) {
        return {{origin + sideways + up * double{shape.height}, up}, {origin + sideways, -up}};
    }
    const DVec3 rise = up * std::sqrt(std::max(0.0, radius * radius - glm::dot(sideways, sideways)));
    return {{origin + sideways + rise, (sideways + rise) / radius},
            {origin + sideways - rise, (sideways - rise) / radius}};
}

Sphere bounds_of(const Shape& shape) {
    const Vec3& origin = shape.frame.origin;
    if (shape.type == ShapeSource::sphere) return {origin, shape.radius};
    if (shape.type == ShapeSource::cylsphere) {
        const DVec3 half(shape.radius, 0, shape.height / 2.0);
        return {narrow(wide(origin) + DVec3(0, 0, half.z)), static_cast<float>(glm::length(half))};
    }
    if (shape.mesh == nullptr) return {origin, 0};
    const Sphere& root = shape.mesh->root_sphere();
    return {narrow(Transform(shape.frame).out(wide(root.center) * double{shape.scale})), root.radius * shape.scale};
}

}  // namespace datscope
