#include "libphysics/world/room_access.hpp"

#include <algorithm>
#include <set>

#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {
namespace {

/// Whether one of the rooms, or one that their portals lead to however far, is `wanted`.
template <class Wanted>
bool leads_to(const LandblockStructure& block, std::vector<CellId> to_follow, const Wanted& wanted) {
    std::set<CellId> seen;
    while (!to_follow.empty()) {
        const Room* room = block.room(to_follow.back());
        to_follow.pop_back();
        if (room == nullptr || !seen.insert(room->id).second) continue;
        if (wanted(*room)) return true;
        for (const RoomPortal& portal : room->portals) {
            if (!portal.is_exit()) to_follow.push_back(portal.other_cell);
        }
    }
    return false;
}

}  // namespace

WayIn way_into(const LandblockStructure& block, const Room& room) {
    if (room.leftover) return WayIn::none;
    std::vector<CellId> entrances;
    for (const PlacedBuilding& building : block.buildings) {
        for (const BuildingPortal& portal : building.portals) entrances.push_back(portal.other_cell);
    }
    if (leads_to(block, entrances, [&](const Room& other) { return other.id == room.id; })) return WayIn::building;
    const auto is_seen = [](const Room& other) { return other.seen_outside; };
    return std::ranges::any_of(block.rooms, is_seen) && leads_to(block, {room.id}, is_seen) ? WayIn::none
                                                                                            : WayIn::teleport;
}

bool has_floor_under(const LandblockStructure& block, const Room& room, const DVec3& point) {
    std::optional<SurfacePoint> first;
    const auto look_in = [&](const Room& candidate) {
        for (const SurfacePoint& crossing : vertical_crossings(walls_of(candidate), point)) {
            // A ceiling can lie in the plane of the floor above it, and then the floor comes first.
            const auto height = [](const SurfacePoint& at) { return at.point.z + epsilon * at.normal.z; };
            if (crossing.point.z <= point.z && (!first || height(crossing) > height(*first))) first = crossing;
        }
    };
    look_in(room);
    for (const RoomPortal& portal : room.portals) {
        if (const Room* next = portal.is_exit() ? nullptr : block.room(portal.other_cell)) look_in(*next);
    }
    return first && first->normal.z > 0;
}

double floor_area(const Room& room) {
    const CollisionMesh& mesh = room.shape->physics;
    double area = 0;
    for (const Face& face : mesh.faces) {
        if (!face.has_plane || room.frame.rotate_out(wide(face.plane.normal)).z < floor_z) continue;
        const std::span<const Vec3> corners = mesh.corners_of(face);
        for (std::size_t i = 2; i < corners.size(); ++i) {
            const DVec3 twice =
                glm::cross(wide(corners[i - 1]) - wide(corners[0]), wide(corners[i]) - wide(corners[0]));
            area += room.frame.rotate_out(twice).z / 2;
        }
    }
    return area;
}

}  // namespace datscope
