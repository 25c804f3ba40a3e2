#include "tests/support/meshes.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "datscope/physics/collision_mesh.hpp"

namespace datscope::testing {
namespace {

constexpr std::array<float Vec3::*, 3> axes{&Vec3::x, &Vec3::y, &Vec3::z};

/// One of the six sides of a box.
struct BoxSide {
    std::size_t axis;
    bool upper;

    float Vec3::* across() const { return axes[axis]; }
    float Vec3::* u() const { return axes[(axis + 1) % 3]; }
    float Vec3::* v() const { return axes[(axis + 2) % 3]; }

    Extent of(Extent box) const {
        Vec3& moved = upper ? box.min : box.max;
        moved.*across() = (upper ? box.max : box.min).*across();
        return box;
    }
    bool holds(const Extent& box, const Extent& doorway) const {
        const float at = of(box).min.*across();
        return doorway.min.*across() == at && doorway.max.*across() == at;
    }
    /// Facing out of the box.
    Outline outline(const Extent& flat) const {
        Outline corners{flat.min, flat.min, flat.max, flat.min};
        corners[upper ? 1 : 3].*u() = flat.max.*u();
        corners[upper ? 3 : 1].*v() = flat.max.*v();
        return corners;
    }
};

constexpr std::array<BoxSide, 6> box_sides{{{0, false}, {0, true}, {1, false}, {1, true}, {2, false}, {2, true}}};

/// What is left of the rectangles when the hole is cut out of them.
std::vector<Extent> pierced(const std::vector<Extent>& rectangles, const Extent& hole, const BoxSide& side) {
    std::vector<Extent> left;
    for (Extent rest : rectangles) {
        const auto misses = [&](float Vec3::* axis) {
            return hole.min.*axis >= rest.max.*axis || hole.max.*axis <= rest.min.*axis;
        };
        if (misses(side.u()) || misses(side.v())) {
            left.push_back(rest);
            continue;
        }
        for (float Vec3::* axis : {side.u(), side.v()}) {
            if (hole.min.*axis > rest.min.*axis) rest.min.*axis = left.emplace_back(rest).max.*axis = hole.min.*axis;
            if (hole.max.*axis < rest.max.*axis) rest.max.*axis = left.emplace_back(rest).min.*axis = hole.max.*axis;
        }
    }
    return left;
}

Outline flipped(Outline outline) {
    std::ranges::reverse(outline);
    return outline;
}

Plane plane_of(const Outline& outline) {
    return polygon_plane(outline).value();
}

Sphere sphere_around(const std::vector<Vertex>& vertices) {
    DVec3 sum(0);
    for (const Vertex& vertex : vertices) sum += wide(vertex.position);
    Sphere sphere{narrow(sum / std::max(1.0, static_cast<double>(vertices.size())))};
    for (const Vertex& vertex : vertices) {
        const double distance = glm::length(wide(vertex.position) - wide(sphere.center));
        sphere.radius = std::max(sphere.radius, static_cast<float>(distance));
    }
    return sphere;
}

/// Gives the new polygon's id.
std::uint16_t add_polygon(const Outline& outline, std::vector<Vertex>& vertices, PolygonSet& set) {
    const auto id = static_cast<std::uint16_t>(set.polygons.size());
    set.polygons.push_back(
        {id, static_cast<std::uint8_t>(outline.size()), Sides::single, static_cast<std::uint32_t>(set.corners.size())});
    for (const Vec3& corner : outline) {
        const auto known = std::ranges::find(vertices, corner, &Vertex::position);
        const auto vertex = static_cast<std::uint16_t>(known - vertices.begin());
        if (known == vertices.end()) vertices.push_back({vertex, corner});
        set.corners.push_back(vertex);
    }
    return id;
}

/// The polygons that lie in one plane.
struct Facet {
    Plane plane;
    std::vector<std::uint16_t> polygons;
};

/// The outlines of one plane must be next to each other.
std::vector<Facet> add_facets(const std::vector<Outline>& outlines, std::vector<Vertex>& vertices, PolygonSet& set) {
    std::vector<Facet> facets;
    for (const Outline& outline : outlines) {
        const Plane plane = plane_of(outline);
        if (facets.empty() || facets.back().plane.normal != plane.normal) facets.push_back({plane});
        facets.back().polygons.push_back(add_polygon(outline, vertices, set));
    }
    return facets;
}

std::int32_t next_node(const BspTree& tree) {
    return static_cast<std::int32_t>(tree.nodes.size());
}

void add_leaf(BspTree& tree, const Sphere& sphere, const std::vector<std::uint16_t>& polygons, bool solid) {
    BspNode leaf;
    leaf.leaf_index = static_cast<std::int32_t>(std::ranges::count_if(tree.nodes, &BspNode::is_leaf));
    leaf.sphere = sphere;
    leaf.solid = solid;
    leaf.first_polygon = static_cast<std::uint32_t>(tree.polygons.size());
    leaf.polygon_count = static_cast<std::uint32_t>(polygons.size());
    tree.polygons.insert(tree.polygons.end(), polygons.begin(), polygons.end());
    tree.nodes.push_back(leaf);
}

/// Its positive child is the next node to be added.
BspNode& add_split(BspTree& tree, const Plane& plane, const Sphere& sphere, BspTag tag) {
    BspNode node{plane, sphere, next_node(tree) + 1};
    node.tag = tag;
    return tree.nodes.emplace_back(node);
}

/// Open space in front of each plane, and one solid leaf behind them all.
BspTree solid_tree(const std::vector<Facet>& facets, const Sphere& sphere) {
    BspTree tree;
    std::vector<std::uint16_t> all;
    for (const Facet& facet : facets) {
        BspNode& split = add_split(tree, facet.plane, sphere, BspTag::BPIN);
        split.negative = split.positive + 1;
        add_leaf(tree, {}, {}, false);
        all.insert(all.end(), facet.polygons.begin(), facet.polygons.end());
    }
    add_leaf(tree, sphere, all, true);
    return tree;
}

/// Open space in front of all the planes. As in retail, what is behind a wall lists its polygons and is not solid.
BspTree hollow_tree(const std::vector<Facet>& facets, const Sphere& sphere) {
    BspTree tree;
    for (const Facet& facet : facets) add_split(tree, facet.plane, sphere, BspTag::BPIN);
    add_leaf(tree, {}, {}, false);
    for (std::size_t i = facets.size(); i-- > 0;) {
        tree.nodes[i].negative = next_node(tree);
        add_leaf(tree, sphere, facets[i].polygons, false);
    }
    return tree;
}

}  // namespace

std::vector<Outline> box_outlines(const Extent& box, const std::vector<Extent>& doorways) {
    std::vector<Outline> outlines;
    for (const BoxSide& side : box_sides) {
        std::vector<Extent> rectangles{side.of(box)};
        for (const Extent& doorway : doorways) {
            if (side.holds(box, doorway)) rectangles = pierced(rectangles, doorway, side);
        }
        for (const Extent& rectangle : rectangles) outlines.push_back(side.outline(rectangle));
    }
    return outlines;
}

GfxObj solid_gfxobj(const std::vector<Outline>& sides) {
    GfxObj record;
    record.flags = GfxObj::has_physics | GfxObj::has_drawing;
    const std::vector<Facet> facets = add_facets(sides, record.vertices, record.physics_polygons);
    const Sphere sphere = sphere_around(record.vertices);
    record.physics_bsp = solid_tree(facets, sphere);
    record.sort_center = sphere.center;
    record.drawing_polygons = record.physics_polygons;
    record.drawing_bsp = {1, sphere};
    return record;
}

CellStruct room_struct(const Extent& box, const std::vector<Extent>& doorways) {
    CellStruct room;
    // The portals come first, so that their ids stay as they are when a doorway is added.
    for (const Extent& doorway : doorways) {
        const auto side = std::ranges::find_if(box_sides, [&](const BoxSide& s) { return s.holds(box, doorway); });
        if (side == box_sides.end()) throw std::invalid_argument("a doorway must lie in a side of its room");
        room.portal_polygons.push_back(
            add_polygon(flipped(side->outline(doorway)), room.vertices, room.drawing_polygons));
    }
    std::vector<Outline> walls = box_outlines(box, doorways);
    for (Outline& wall : walls) {
        wall = flipped(wall);
        add_polygon(wall, room.vertices, room.drawing_polygons);
    }
    const std::vector<Facet> facets = add_facets(walls, room.vertices, room.physics_polygons);
    const Sphere sphere = sphere_around(room.vertices);
    room.physics_bsp = hollow_tree(facets, sphere);
    room.drawing_bsp = {1, sphere};

    for (const Outline& side : box_outlines(box)) add_split(room.cell_bsp, plane_of(flipped(side)), {}, BspTag::BPnn);
    room.cell_bsp.nodes.back().tag = BspTag::BPFL;
    room.cell_bsp.nodes.back().positive = BspNode::no_child;
    return room;
}

}  // namespace datscope::testing
