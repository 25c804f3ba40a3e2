// Vertices, polygons and BSP trees, as stored in GfxObjs and CellStructs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "datscope/dat/primitives.hpp"

namespace datscope {

struct Vertex {
    std::uint16_t id = 0;
    Vec3 position;
};

/// Which faces are drawn. Collision ignores it. Other stored values are kept.
enum class Sides : std::uint32_t { single = 0, double_sided = 1, both = 2 };

struct Polygon {
    std::uint16_t id = 0;
    std::uint8_t corner_count = 0;
    Sides sides = Sides::single;
    std::uint32_t first_corner = 0;  ///< Into PolygonSet::corners.
};

struct PolygonSet {
    std::vector<Polygon> polygons;
    std::vector<std::uint16_t> corners;  ///< Vertex ids.

    std::span<const std::uint16_t> corners_of(const Polygon& polygon) const {
        return std::span(corners).subspan(polygon.first_corner, polygon.corner_count);
    }
};

/// Spelt as in the format, where case matters.
enum class BspTag : std::uint8_t { BPnn, BPIn, BpIN, BpnN, BPIN, BPnN, PORT, BpIn, Bpnn, BPOL, BPFL, LEAF };

struct BspNode {
    static constexpr std::int32_t no_child = -1;

    Plane plane;    ///< Not in a leaf.
    Sphere sphere;  ///< Only in a physics tree, and not in its PORT nodes.
    std::int32_t positive = no_child;
    std::int32_t negative = no_child;
    // Of a leaf:
    std::uint32_t first_polygon = 0;
    std::uint32_t polygon_count = 0;
    std::int32_t leaf_index = 0;
    bool solid = false;

    BspTag tag = BspTag::LEAF;

    bool is_leaf() const { return tag == BspTag::LEAF; }
};

/// The nodes in stored order, so the root is the first and a child always follows its parent.
struct BspTree {
    static constexpr std::size_t max_depth = 10'000;

    std::vector<BspNode> nodes;
    std::vector<std::uint16_t> polygons;  ///< The ids that the leaves list.

    std::span<const std::uint16_t> polygons_of(const BspNode& leaf) const {
        return std::span(polygons).subspan(leaf.first_polygon, leaf.polygon_count);
    }
};

/// All that physics needs of a drawing BSP.
struct DrawingTreeSummary {
    std::uint32_t node_count = 0;
    std::optional<Sphere> root_sphere;
};

std::string_view name_of(BspTag tag);
std::string_view name_of(Sides sides);

}  // namespace datscope
