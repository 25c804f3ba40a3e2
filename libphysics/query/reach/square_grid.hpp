// Tells whether a search has been somewhere before.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <unordered_map>
#include <vector>

#include "datscope/physics/mover.hpp"

namespace datscope {

/// East, north, west and south.
inline constexpr std::array<glm::ivec2, 4> square_sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Those, and then the four corners.
inline constexpr std::array<glm::ivec2, 8> eight_ways{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// Two places are the same if they are in one square, in one cell, and less than a step apart in height. A square's
/// diagonal is shorter than the mover is wide, so no wall fits between them.
class SquareGrid {
public:
    static constexpr double widest_in_radii = 1.4;

    /// `origin` is the middle of a square.
    SquareGrid(const DVec3& origin, double spacing, const Mover& mover);

    double spacing() const { return spacing_; }
    glm::ivec2 square_of(const DVec3& point) const;
    /// At the origin's height.
    DVec3 middle_of(const glm::ivec2& square) const { return origin_ + spacing_ * DVec3(square, 0); }

    /// What was added for the same place. A cell of 0 stands for any.
    std::optional<std::uint32_t> find(const DVec3& point, CellId cell = {}) const;
    void add(const DVec3& point, CellId cell, std::uint32_t id);

private:
    struct Entry {
        CellId cell;
        float height = 0;
        std::uint32_t id = 0;
        std::uint32_t earlier = 0;  ///< 1 more than the position of the square's entry before, or 0.
    };

    std::uint64_t key_of(const DVec3& point) const;

    DVec3 origin_;
    double spacing_;
    double same_height_;
    std::unordered_map<std::uint64_t, std::uint32_t> latest_;  ///< As `Entry::earlier`.
    std::vector<Entry> entries_;
};

}  // namespace datscope
