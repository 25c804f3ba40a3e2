#include "libphysics/query/reach/local_flood.hpp"

namespace datscope {

std::vector<Spot> flood_from(Walker& walker, std::span<const MoverState> sources, const FloodPlan& plan) {
    std::vector<Spot> spots;
    if (sources.empty()) return spots;
    SquareGrid grid(walker.point_of(sources.front().position), plan.spacing, walker.mover());
    // Whoever looks this closely is after a narrow gap, which may run any way.
    const std::span ways = std::span(eight_ways).first(plan.spacing < walker.mover().foot.radius / 2 ? 8 : 4);
    std::vector<SpotId> queue;
    const auto ends_with = [&](const Spot& spot) {
        const DVec3 point = walker.point_of(spot.state.position);
        if (grid.find(point, spot.state.position.cell)) return false;
        const auto id = static_cast<SpotId>(spots.size());
        grid.add(point, spot.state.position.cell, id);
        spots.push_back(spot);
        const FloodVerdict verdict = plan.judge ? plan.judge(spot.state) : FloodVerdict::go_on;
        if (verdict == FloodVerdict::go_on) queue.push_back(id);
        return verdict == FloodVerdict::end_flood || spots.size() >= plan.most_spots;
    };

    for (const MoverState& source : sources) {
        if (ends_with({source})) return spots;
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const SpotId id = queue[next];
        const MoverState from = spots[id].state;
        for (const glm::ivec2& side : ways) {
            const Leg leg = leg_to_square(grid, walker.point_of(from.position), side);
            const Arrival arrival = walker.go(from, leg);
            if (arrival.stands() && ends_with({arrival.state, id, leg, arrival.was_airborne})) return spots;
        }
    }
    return spots;
}

}  // namespace datscope
