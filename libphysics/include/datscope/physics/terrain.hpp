// The ground of one landblock (docs/model/world.md 4). All coordinates are that landblock's.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "datscope/dat/records.hpp"
#include "datscope/physics/coordinates.hpp"

namespace datscope {

enum class Water : std::uint8_t { none, partial, entire };

std::string_view name_of(Water water);

/// The z at which a plane that is not vertical passes over (x, y).
double ground_height(const Plane& plane, double x, double y);

/// A `cell` argument is a landcell, of which only the place within its landblock is used.
class Terrain {
public:
    using Triangle = std::array<Vec3, 3>;

    Terrain(const LandBlock& record, const std::array<float, 256>& height_table);

    /// `column` and `row` run from 0 to 8.
    Vec3 vertex(int column, int row) const;
    TerrainWord word(int column, int row) const { return words_[LandBlock::vertex_index(column, row)]; }

    /// `which` is 0 or 1.
    Triangle triangle(CellId cell, int which) const;
    Plane plane(CellId cell, int which) const;
    /// Which of the cell's triangles is under the point, edges included; nothing if the point is outside the cell.
    std::optional<int> triangle_under(CellId cell, double x, double y) const;

    struct Ground {
        int triangle = 0;
        Plane plane;
        double height = 0;
    };
    /// That triangle, with its plane and its height at the point.
    std::optional<Ground> ground_at(CellId cell, double x, double y) const;

    Water water(CellId cell) const;
    /// Of the whole landblock. One that is entirely water is a wall.
    Water water() const { return water_; }
    /// How far a mover sinks into the ground at that point of the cell.
    float water_depth(CellId cell, double x, double y) const;

    /// Only scenery cares. The point must be inside the landblock.
    bool on_road(double x, double y) const;

private:
    bool splits_south_west_to_north_east(CellId cell) const;

    LandblockId block_;
    std::array<float, 81> heights_{};
    std::array<TerrainWord, 81> words_{};
    std::array<Plane, 128> planes_{};
    Water water_ = Water::none;
};

}  // namespace datscope
