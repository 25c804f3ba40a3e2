// Reading and checking vertices, polygons and BSP trees (docs/model/dat-format.md section 4). Each read replaces what
// its last argument held.
#pragma once

#include "datscope/dat/mesh.hpp"
#include "libdat/records/id_index.hpp"
#include "libdat/records/reader.hpp"

namespace datscope {

void read_vertices(Reader& in, std::vector<Vertex>& vertices);
void read_polygons(Reader& in, std::size_t count, PolygonSet& set);
void read_physics_bsp(Reader& in, BspTree& tree);
void read_cell_bsp(Reader& in, BspTree& tree);
DrawingTreeSummary read_drawing_bsp(Reader& in);

bool is_finite(const Vec3& vector);
bool is_finite(const Frame& frame);

/// Checks that polygons that take part in collision have all their vertices, and finite ones.
class PolygonCheck {
public:
    PolygonCheck(Reader& in, std::span<const Vertex> vertices) : in_(in), vertices_(vertices), index_(vertices) {}

    /// Every polygon, and that the tree's leaves list no other.
    void physics(const PolygonSet& set, const BspTree& tree);
    /// The polygons with those ids.
    void portals(const PolygonSet& set, std::span<const std::uint16_t> ids);

private:
    void corners(const PolygonSet& set, const Polygon& polygon, const char* role);

    Reader& in_;
    std::span<const Vertex> vertices_;
    IdIndex index_;
};

}  // namespace datscope
