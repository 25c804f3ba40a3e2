#include "libphysics/query/reach/local_flood.hpp"

#include <algorithm>
#include <cmath>

namespace datscope {

std::vector<Spot> flood_from(Walker& walker, std::span<const MoverState> sources, const FloodPlan& plan) {
    std::vector<Spot> spots;
    if (sources.empty()) return spots;
    SquareGrid grid(walker.point_of(sources.front().position), plan.spacing, walker.mover());
    // Whoever looks this closely is after a narrow gap, which may run any way.
    const bool is_close = plan.spacing < walker.mover().foot.radius / 3;
    const std::span ways = std::span(eight_ways).first(is_close ? 8 : 4);
    const double stride = Walker::stride_of(walker.mover());
    // Strides cost the most, so however fine the grid, they start from places about a quarter of their length apart.
    const auto spots_a_stride = static_cast<SpotId>(std::max(std::pow(stride / 4 / plan.spacing, 2), 1.0));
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
        const DVec3 point = walker.point_of(from.position);
        bool was_hindered = false;
        const auto ends_after = [&](const Leg& leg) {
            const Arrival arrival = walker.go(from, leg);
            was_hindered |= arrival.was_hindered;
            return arrival.stands() && ends_with({arrival.state, id, leg, arrival.was_airborne});
        };
        for (const glm::ivec2& way : ways) {
            if (ends_after(leg_to_square(grid, point, way))) return spots;
        }
        // The client tests only where each sub-step ends, so a long one skips a pinch that stops a short one.
        for (int turn = 0; is_close && was_hindered && id % spots_a_stride == 0 && turn < 16; ++turn) {
            if (ends_after(Leg::to(point + stride * way_of_heading(22.5 * turn), 0.9 * stride))) return spots;
        }
    }
    return spots;
}

}  // namespace datscope
