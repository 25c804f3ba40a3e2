#include "libphysics/audit/layout/gateway.hpp"

#include <algorithm>
#include <cmath>

#include "libphysics/audit/layout/layout_finding.hpp"
#include "libphysics/query/reach/local_flood.hpp"

namespace datscope {
namespace {

void add_approach(Gateway& gateway, const Room& room, TrialPlayer& bare, const DVec3& on_threshold) {
    constexpr double just_inside = 0.05, outside = 1.2;  // Metres.
    const DVec3& inward = gateway.foot.inward;
    const std::optional<MoverState> start = bare.stand_over(room.id, on_threshold + inward * just_inside);
    if (!start) return;
    const Arrival out = bare.walker.go(*start, Leg::to(on_threshold - inward * outside, 0.02));
    if (out.stands() && !out.was_airborne &&
        gateway.depth_of(bare.walker.point_of(out.state.position)) <= -Gateway::through_depth)
        gateway.approaches.push_back(out.state);
}

}  // namespace

bool Gateway::is_near(const DVec3& point) const {
    constexpr double margin = 1.7;  // Metres.
    const DVec3 along = foot.to - foot.from;
    const double share = std::clamp(glm::dot(point - foot.from, along) / glm::dot(along, along), 0.0, 1.0);
    const DVec3 way = point - foot.from - along * share;
    return std::hypot(way.x, way.y) <= margin && std::abs(way.z) <= 1.5 * margin;
}

bool Gateway::is_near_outside(const DVec3& point, CellId cell) const {
    return is_near(point) && std::ranges::count(beyond, cell.is_indoor() ? cell : CellId()) > 0;
}

std::optional<Gateway> gateway_of(const LandblockStructure& block, const Room& room, const RoomPortal& portal,
                                  TrialPlayer& bare) {
    if (!portal.face->has_plane || (!portal.is_exit() && block.room(portal.other_cell) == nullptr)) return std::nullopt;
    const std::optional<Threshold> foot = threshold_of(room, portal, 0);
    if (!foot || !(glm::distance(foot->from, foot->to) > epsilon)) return std::nullopt;
    Gateway gateway{&portal, *foot, {room_beyond(portal)}};
    if (const Room* next = block.room(gateway.beyond.front())) {
        for (const RoomPortal& further : next->portals) {
            if (room_beyond(further) != room.id) gateway.beyond.push_back(room_beyond(further));
        }
    }
    add_approach(gateway, room, bare, foot->middle());
    if (!gateway.approaches.empty()) return gateway;

    constexpr double most_lanes = 40;
    const DVec3 along = foot->to - foot->from;
    const double lanes = std::min(std::ceil(glm::length(along) / Walker::stride_of(bare.walker.mover())), most_lanes);
    for (double lane = 0.5; lane < lanes; ++lane)
        add_approach(gateway, room, bare, foot->from + along * (lane / lanes));
    return gateway.approaches.empty() ? std::nullopt : std::optional(gateway);
}

bool is_walked_both_ways(const LandblockStructure& block, const Room& room, const RoomPortal& portal,
                         TrialPlayer& bare) {
    constexpr std::size_t most_spots = 5000;
    const std::optional<Gateway> gateway = gateway_of(block, room, portal, bare);
    if (!gateway) return false;
    bool is_in = false;
    const auto judge = [&](const MoverState& state) {
        const DVec3 point = bare.walker.point_of(state.position);
        if (!gateway->is_near(point)) return FloodVerdict::go_no_further;
        is_in = state.position.cell.is_indoor() && gateway->depth_of(point) >= Gateway::through_depth;
        return is_in ? FloodVerdict::end_flood : FloodVerdict::go_on;
    };
    flood_from(bare.walker, gateway->approaches, {Walker::stride_of(bare.walker.mover()) / 2, most_spots, judge});
    return is_in;
}

}  // namespace datscope
