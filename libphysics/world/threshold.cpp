#include "libphysics/world/threshold.hpp"

#include <algorithm>
#include <cmath>

namespace datscope {

std::vector<DVec3> portal_corners(const Room& room, const RoomPortal& portal) {
    std::vector<DVec3> corners;
    for (const Vec3& corner : room.shape->drawn.corners_of(*portal.face))
        corners.push_back(room.frame.out(wide(corner)));
    return corners;
}

DVec3 portal_middle(const Room& room, const RoomPortal& portal) {
    DVec3 sum(0);
    for (const Vec3& corner : room.shape->drawn.corners_of(*portal.face)) sum += wide(corner);
    return room.frame.out(sum / static_cast<double>(portal.face->corner_count));
}

std::optional<Threshold> threshold_of(const Room& room, const RoomPortal& portal, double inside) {
    const DVec3 normal = room.frame.rotate_out(wide(portal.face->plane.normal));
    if (!(std::abs(normal.z) < floor_z)) return std::nullopt;
    const DVec3 inward = glm::normalize(DVec3(normal.x, normal.y, 0)) * (portal.room_on_positive_side() ? 1.0 : -1.0);
    const DVec3 along(-inward.y, inward.x, 0);

    const std::vector<DVec3> corners = portal_corners(room, portal);
    const DVec3 lowest = std::ranges::min(corners, {}, [](const DVec3& corner) { return corner.z; });
    const auto offset_of = [&](const DVec3& corner) { return glm::dot(corner - lowest, along); };
    const auto [first, last] = std::ranges::minmax(corners, {}, offset_of);
    const DVec3 start = lowest + inward * inside;
    return Threshold{start + along * offset_of(first), start + along * offset_of(last), inward};
}

}  // namespace datscope
