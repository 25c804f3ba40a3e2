#include "datscope/physics/terrain.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "libphysics/geometry/polygon_plane.hpp"

namespace datscope {
namespace {

constexpr double road_width = 5;

struct Corner {
    int east;
    int north;
};

/// By whether the cell is split from south-west to north-east. That is as good as random, so it is no branch.
constexpr auto triangle_corners = [] {
    constexpr Corner sw{0, 0}, se{1, 0}, ne{1, 1}, nw{0, 1};
    using Halves = std::array<std::array<Corner, 3>, 2>;
    return std::array{Halves{{{sw, se, nw}, {ne, nw, se}}}, Halves{{{sw, se, ne}, {sw, ne, nw}}}};
}();

std::size_t plane_index(CellId cell, int which) {
    return 2 * std::size_t{cell.low_word() - 1U} + static_cast<std::size_t>(which);
}

/// How far east and north of the cell's south-west corner a point is.
struct WithinCell {
    double east;
    double north;

    WithinCell(CellId cell, double x, double y)
        : east(x - landcell_size * cell.column()), north(y - landcell_size * cell.row()) {}
};

}  // namespace

std::string_view name_of(Water water) {
    if (water == Water::none) return "none";
    return water == Water::partial ? "partial" : "entire";
}

double ground_height(const Plane& plane, double x, double y) {
    return -(plane.normal.x * x + plane.normal.y * y + plane.d) / plane.normal.z;
}

Terrain::Terrain(const LandBlock& record, const std::array<float, 256>& height_table)
    : block_(LandblockId::of(record.id)), words_(record.terrain) {
    for (std::size_t i = 0; i < heights_.size(); ++i) heights_[i] = height_table[record.height_indices[i]];
    for (std::uint16_t number = 1; number <= CellId::landcells_per_block; ++number) {
        const CellId cell(block_, number);
        for (const int which : {0, 1}) {
            // Only a height table that is not finite leaves a triangle without a plane.
            planes_[plane_index(cell, which)] = plane_of_corners(triangle(cell, which)).value_or(Plane{{0, 0, 1}, 0});
        }
    }
    const auto wet = static_cast<std::size_t>(std::ranges::count_if(words_, &TerrainWord::is_water));
    if (wet > 0) water_ = wet == words_.size() ? Water::entire : Water::partial;
}

Vec3 Terrain::vertex(int column, int row) const {
    return {static_cast<float>(24 * column), static_cast<float>(24 * row),
            heights_[LandBlock::vertex_index(column, row)]};
}

bool Terrain::splits_south_west_to_north_east(CellId cell) const {
    const auto x = static_cast<std::uint32_t>(8 * block_.x() + cell.column());
    const auto y = static_cast<std::uint32_t>(8 * block_.y() + cell.row());
    return (y * (214614067U * x + 1813693831U) - 1109124029U * x - 1369149221U) >> 31 != 0;
}

Terrain::Triangle Terrain::triangle(CellId cell, int which) const {
    const auto& [a, b, c] = triangle_corners[splits_south_west_to_north_east(cell) ? 1 : 0][which == 0 ? 0 : 1];
    const auto at = [&](const Corner& corner) {
        return vertex(cell.column() + corner.east, cell.row() + corner.north);
    };
    return {at(a), at(b), at(c)};
}

Plane Terrain::plane(CellId cell, int which) const {
    return planes_[plane_index(cell, which)];
}

std::optional<int> Terrain::triangle_under(CellId cell, double x, double y) const {
    const auto [east, north] = WithinCell(cell, x, y);
    if (!(east >= 0 && east <= landcell_size && north >= 0 && north <= landcell_size)) return std::nullopt;
    const int under_rising = north <= east ? 0 : 1, under_falling = east + north <= landcell_size ? 0 : 1;
    return splits_south_west_to_north_east(cell) ? under_rising : under_falling;
}

std::optional<Terrain::Ground> Terrain::ground_at(CellId cell, double x, double y) const {
    const std::optional<int> which = triangle_under(cell, x, y);
    if (!which) return std::nullopt;
    const Plane under = plane(cell, *which);
    return Ground{*which, under, ground_height(under, x, y)};
}

Water Terrain::water(CellId cell) const {
    if (water_ != Water::partial) return water_;
    int wet = 0;
    for (const int east : {0, 1}) {
        for (const int north : {0, 1}) wet += word(cell.column() + east, cell.row() + north).is_water() ? 1 : 0;
    }
    if (wet == 0) return Water::none;
    return wet == 4 ? Water::entire : Water::partial;
}

float Terrain::water_depth(CellId cell, double x, double y) const {
    const Water kind = water(cell);
    if (kind != Water::partial) return kind == Water::entire ? 0.9F : 0;
    const auto [east, north] = WithinCell(cell, x, y);
    const TerrainWord nearest = word(cell.column() + (east > 12 ? 1 : 0), cell.row() + (north > 12 ? 1 : 0));
    return nearest.is_water() ? 0.45F : 0.1F;
}

bool Terrain::on_road(double x, double y) const {
    const CellId cell =
        CellId::landcell(block_, static_cast<int>(x / landcell_size), static_cast<int>(y / landcell_size));
    constexpr unsigned sw = 1, se = 2, nw = 4, ne = 8;
    const auto corner = [&](unsigned bit, int east, int north) {
        return word(cell.column() + east, cell.row() + north).is_road() ? bit : 0U;
    };
    const auto [u, v] = WithinCell(cell, x, y);
    const bool west = u<road_width, east = u> landcell_size - road_width;
    const bool south = v<road_width, north = v> landcell_size - road_width;

    switch (corner(sw, 0, 0) | corner(se, 1, 0) | corner(nw, 0, 1) | corner(ne, 1, 1)) {
        case 0: return false;
        case sw: return u + v < road_width;
        case nw: return u + (landcell_size - v) < road_width;
        case se: return (landcell_size - u) + v < road_width;
        case ne: return (landcell_size - u) + (landcell_size - v) < road_width;
        case sw | nw: return west;
        case se | ne: return east;
        case sw | se: return south;
        case nw | ne: return north;
        case sw | ne: return std::abs(u - v) < road_width;
        case nw | se: return std::abs(u + v - landcell_size) < road_width;
        case sw | se | nw: return west || south;
        case sw | nw | ne: return west || north;
        case sw | se | ne: return east || south;
        case se | nw | ne: return east || north;
        default: return true;
    }
}

}  // namespace datscope
