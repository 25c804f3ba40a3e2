// Walking all over a small piece of floor.
#pragma once

#include <functional>
#include <span>

#include "libphysics/query/reach/square_grid.hpp"
#include "libphysics/query/reach/walker.hpp"

namespace datscope {

using SpotId = std::uint32_t;

/// Somewhere that the mover has stood, and how it got there.
struct Spot {
    static constexpr SpotId none = UINT32_MAX;

    MoverState state;
    SpotId parent = none;
    Leg leg{};  ///< From the parent's state.
    bool was_airborne = false;
};

/// Towards the middle of the square that lies that way from the point's.
inline Leg leg_to_square(const SquareGrid& grid, const DVec3& point, const glm::ivec2& way) {
    return Leg::to(grid.middle_of(grid.square_of(point) + way), 0.45 * grid.spacing());
}

enum class FloodVerdict : std::uint8_t { go_on, go_no_further, end_flood };

struct FloodPlan {
    double spacing = 0;
    std::size_t most_spots = 0;
    /// Asked once of each spot, the sources too. Without it the flood goes on from all.
    std::function<FloodVerdict(const MoverState&)> judge{};
};

/// Breadth first. The spots are in the order of finding, so one that ends the flood is the last.
std::vector<Spot> flood_from(Walker& walker, std::span<const MoverState> sources, const FloodPlan& plan);

}  // namespace datscope
