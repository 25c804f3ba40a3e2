#include "libphysics/check/tallies.hpp"

#include <algorithm>

namespace datscope {
namespace {

bool has_room_on_flagged_side(const Room& room, const RoomPortal& portal) {
    constexpr double probe_distance = 0.05;
    if (!portal.face->has_plane) return false;
    DVec3 middle(0);
    for (const Vec3& corner : room.shape->drawn.corners_of(*portal.face)) middle += wide(corner);
    middle /= portal.face->corner_count;
    const DVec3 inward =
        wide(portal.face->plane.normal) * (portal.room_on_positive_side() ? probe_distance : -probe_distance);
    return room.holds(room.frame.out(middle + inward)) && !room.holds(room.frame.out(middle - inward));
}

bool has_corners_of(const Room& room, const RoomPortal& portal, const Room& other, const RoomPortal& back) {
    constexpr double greatest_gap = 0.005;
    return std::ranges::all_of(other.shape->drawn.corners_of(*back.face), [&](const Vec3& theirs) {
        const DVec3 wanted = room.frame.in(other.frame.out(wide(theirs)));
        return std::ranges::any_of(room.shape->drawn.corners_of(*portal.face),
                                   [&](const Vec3& ours) { return glm::distance(wide(ours), wanted) < greatest_gap; });
    });
}

bool coincides_with_way_back(const LandblockStructure& block, const Room& room, const RoomPortal& portal) {
    const Room* other = portal.is_exit() ? nullptr : block.room(portal.other_cell);
    const auto index = static_cast<std::size_t>(portal.other_portal);
    if (other == nullptr || index >= other->portals.size()) return false;
    const RoomPortal& back = other->portals[index];
    return back.other_cell == room.id && has_corners_of(room, portal, *other, back) &&
           has_corners_of(*other, back, room, portal);
}

}  // namespace

void SceneryTally::count(const World& world, const LandblockStructure& block) {
    for_each_scenery_candidate(world, block, [this](const SceneryCandidate& candidate) {
        ++tried;
        ++(candidate.rejected_by ? rejected[static_cast<std::size_t>(*candidate.rejected_by)] : placed);
        return true;
    });
}

void SceneryTally::add(const SceneryTally& other) {
    tried += other.tried;
    placed += other.placed;
    for (std::size_t test = 0; test < rejected.size(); ++test) rejected[test] += other.rejected[test];
}

void PortalTally::count(const LandblockStructure& block) {
    for (const Room& room : block.rooms) {
        for (const RoomPortal& portal : room.portals) {
            if (has_room_on_flagged_side(room, portal)) ++with_room_on_flagged_side;
            if (portal.is_exact_match() && coincides_with_way_back(block, room, portal)) ++exact_and_coinciding;
        }
    }
}

void PortalTally::add(const PortalTally& other) {
    with_room_on_flagged_side += other.with_room_on_flagged_side;
    exact_and_coinciding += other.exact_and_coinciding;
}

}  // namespace datscope
