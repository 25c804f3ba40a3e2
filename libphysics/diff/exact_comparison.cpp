#include "libphysics/diff/exact_comparison.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "datscope/physics/rest_pose.hpp"

namespace datscope {
namespace {

/// For a struct of nothing but floats.
template <class T>
bool same_floats(const T& a, const T& b) {
    using Floats = std::array<float, sizeof(T) / sizeof(float)>;
    return std::ranges::equal(std::bit_cast<Floats>(a), std::bit_cast<Floats>(b), {}, comparable_bits, comparable_bits);
}

bool same_node(const BspNode& a, const BspNode& b) {
    if (a.is_leaf() != b.is_leaf() || a.positive != b.positive || a.negative != b.negative) return false;
    if (!a.is_leaf()) return same_floats(a.plane, b.plane) && same_floats(a.sphere, b.sphere);
    // The sphere of a leaf without polygons means nothing.
    return a.solid == b.solid && a.polygon_count == b.polygon_count &&
           (a.polygon_count == 0 || same_floats(a.sphere, b.sphere));
}

bool same_mesh(const CollisionMesh& a, const CollisionMesh& b) {
    return a.leaf_faces == b.leaf_faces && std::ranges::equal(a.corners, b.corners, same_floats<Vec3>) &&
           std::ranges::equal(a.faces, b.faces, {}, &Face::corner_count, &Face::corner_count) &&
           std::ranges::equal(a.nodes, b.nodes, same_node);
}

bool same_shape(const Shape& a, const Shape& b) {
    return a.type == b.type && same(a.frame, b.frame) && same(a.scale, b.scale) && same(a.radius, b.radius) &&
           same(a.height, b.height) && (a.type != ShapeSource::bsp || same_mesh(*a.mesh, *b.mesh));
}

}  // namespace

std::uint32_t comparable_bits(float value) {
    if (std::isnan(value)) return UINT32_MAX;
    return value == 0 ? 0 : std::bit_cast<std::uint32_t>(value);
}

bool same(float a, float b) {
    return comparable_bits(a) == comparable_bits(b);
}

bool same(const Frame& a, const Frame& b) {
    const Quat& turn = b.rotation;
    return same_floats(a, b) || same_floats(a, Frame{b.origin, {-turn.w, -turn.x, -turn.y, -turn.z}});
}

bool same(const RoomShape& a, const RoomShape& b) {
    return std::ranges::equal(a.volume, b.volume, same_floats<Plane>) && same_mesh(a.physics, b.physics);
}

bool same_portal(const RoomPortal& a, const RoomPortal& b) {
    return a.is_exit() == b.is_exit() && (a.is_exit() || a.other_cell == b.other_cell) &&
           a.room_on_positive_side() == b.room_on_positive_side() && same_floats(a.face->plane, b.face->plane);
}

bool same_portals(const Room& a, const Room& b) {
    return a.seen_outside == b.seen_outside && a.leftover == b.leftover && a.visible_cells == b.visible_cells &&
           std::ranges::equal(a.portals, b.portals, same_portal);
}

bool same_portals(const std::vector<BuildingPortal>& a, const std::vector<BuildingPortal>& b) {
    return std::ranges::equal(a, b, [](const BuildingPortal& first, const BuildingPortal& second) {
        return first.other_cell == second.other_cell && first.other_portal == second.other_portal &&
               first.visible_cells == second.visible_cells;
    });
}

bool same_shapes(const Model& a, const Model& b, ObjectKind kind) {
    // Off the corner of the landblock, so that a part without a pose differs from one at the origin.
    const Position somewhere{CellId::landcell(LandblockId(), 0, 0), {{1, 0, 0}}};
    return std::ranges::equal(shapes_of(make_object(a, a.id, kind, somewhere)),
                              shapes_of(make_object(b, b.id, kind, somewhere)), same_shape);
}

bool same_server_shapes(const Object& a, const Object& b) {
    const auto same_frames = [](const Frame& one, const Frame& other) { return same(one, other); };
    return a.source == b.source &&
           (a.source != ShapeSource::bsp || std::ranges::equal(a.pose->part_frames, b.pose->part_frames, same_frames));
}

}  // namespace datscope
