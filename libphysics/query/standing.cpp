#include "libphysics/query/standing.hpp"

namespace datscope {

Result<std::optional<Position>> standing_above(Resolver& resolver, const Mover& mover, Position goal, double most) {
    const float height = goal.frame.origin.z;
    for (int quarters = 0; quarters <= 4 * most; ++quarters) {
        goal.frame.origin.z = height + static_cast<float>(quarters) / 4;
        const Result<PlaceResult> placed = resolver.place(mover, goal);
        if (!placed) return failure(placed.error());
        if (!placed->fits()) continue;
        const bool left_room = quarters > 0 && goal.cell.is_indoor() && placed->state.position.cell != goal.cell;
        return placed->state.on_walkable && !left_room ? std::optional(placed->state.position) : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace datscope
