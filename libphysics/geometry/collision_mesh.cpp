#include "datscope/physics/collision_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "libdat/records/id_index.hpp"
#include "libphysics/geometry/polygon_plane.hpp"

namespace datscope {

std::optional<Plane> polygon_plane(std::span<const Vec3> corners) {
    if (corners.size() < 3) return std::nullopt;
    return plane_of_corners(corners);
}

const Face* FaceSet::find(std::uint16_t id) const {
    if (id < faces.size() && faces[id].id == id) return &faces[id];
    const auto found = std::ranges::find(faces, id, &Face::id);
    return found == faces.end() ? nullptr : &*found;
}

FaceSet make_faces(std::span<const Vertex> vertices, const PolygonSet& polygons) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const IdIndex index(vertices);
    FaceSet set;
    set.faces.reserve(polygons.polygons.size());
    set.corners.reserve(polygons.corners.size());
    for (const Polygon& polygon : polygons.polygons) {
        Face face{.first_corner = static_cast<std::uint32_t>(set.corners.size()),
                  .id = polygon.id,
                  .corner_count = polygon.corner_count,
                  .sides = polygon.sides};
        for (const std::uint16_t id : polygons.corners_of(polygon)) {
            const std::optional<std::uint32_t> position = index.position_of(id);
            if (!position) {
                set.corners.resize(face.first_corner);
                face.corner_count = 0;
                break;
            }
            set.corners.push_back(vertices[*position].position);
        }
        const std::optional<Plane> plane = polygon_plane(set.corners_of(face));
        face.has_plane = plane.has_value();
        face.plane = plane.value_or(Plane{{nan, nan, nan}, nan});
        set.faces.push_back(face);
    }
    return set;
}

CollisionMesh make_collision_mesh(std::span<const Vertex> vertices, const PolygonSet& polygons, const BspTree& tree) {
    CollisionMesh mesh{make_faces(vertices, polygons), tree.nodes, {}};
    if (mesh.nodes.empty()) mesh.nodes.emplace_back();
    const IdIndex index(polygons.polygons);
    mesh.leaf_faces.reserve(tree.polygons.size());
    for (const std::uint16_t id : tree.polygons) mesh.leaf_faces.push_back(index.position_of(id).value());
    return mesh;
}

}  // namespace datscope
