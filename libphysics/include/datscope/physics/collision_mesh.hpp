// Polygons and a physics BSP made ready for collision: ids resolved and planes computed.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "datscope/dat/mesh.hpp"
#include "datscope/physics/geometry.hpp"

namespace datscope {

/// The plane of a polygon, with every operation rounded to a float in the order of docs/model/world.md 3. Its normal
/// points to the side from which the corners run counter-clockwise. Nothing for a polygon without area.
std::optional<Plane> polygon_plane(std::span<const Vec3> corners);

struct Face {
    Plane plane;  ///< NaN without `has_plane`, as in the client.
    std::uint32_t first_corner = 0;
    std::uint16_t id = 0;  ///< The polygon's stored id.
    std::uint8_t corner_count = 0;
    bool has_plane = false;
    Sides sides = Sides::single;
};

/// Polygons in stored order. One that names an absent vertex has no corners.
struct FaceSet {
    std::vector<Face> faces;
    std::vector<Vec3> corners;

    std::span<const Vec3> corners_of(const Face& face) const {
        return {corners.data() + face.first_corner, face.corner_count};
    }
    /// Null if no polygon has that id.
    const Face* find(std::uint16_t id) const;
};

struct CollisionMesh : FaceSet {
    std::vector<BspNode> nodes;             ///< Never empty; the root is the first.
    std::vector<std::uint32_t> leaf_faces;  ///< Positions in `faces`.

    const Sphere& root_sphere() const { return nodes.front().sphere; }
    std::span<const std::uint32_t> faces_of(const BspNode& leaf) const {
        return {leaf_faces.data() + leaf.first_polygon, leaf.polygon_count};
    }
};

FaceSet make_faces(std::span<const Vertex> vertices, const PolygonSet& polygons);
/// The arguments are those of one parsed record, in which every leaf's polygons exist.
CollisionMesh make_collision_mesh(std::span<const Vertex> vertices, const PolygonSet& polygons, const BspTree& tree);

}  // namespace datscope
