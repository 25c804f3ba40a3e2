#include "libphysics/audit/layout/hole_search.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <set>

#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/world/locate.hpp"
#include "libphysics/world/room_access.hpp"

namespace datscope {
namespace {

/// Metres past an edge. It is more than the 5 mm by which retail's rooms may miss one another.
constexpr double just_over_edge = 0.02;

bool is_open_edge(const Room& room, const DVec3& point, const DVec3& outward, const Sphere& foot) {
    const DVec3 over = point + wide(foot.center);
    if (!room.holds(over - outward * double{foot.radius})) return true;
    const std::optional<SurfacePoint> wall =
        nearest_point(walls_of(room), over - outward * 0.1, 0.94 * foot.radius, Polygons::walls);
    // At the foot of stairs, the nearest is the riser behind.
    if (wall && glm::dot(wall->point - over, outward) > -0.2) return false;
    const DVec3 past = over + outward * just_over_edge;
    return !room.holds(past) ||
           std::ranges::none_of(vertical_crossings(walls_of(room), past),
                                [&](const SurfacePoint& at) { return at.normal.z > 0 && at.point.z <= past.z; });
}

}  // namespace

const std::vector<HoleSearch::OpenEdge>& HoleSearch::open_edges(const Room& room) {
    const Vec3 up = narrow(room.frame.rotate_in({0, 0, 1}));
    const auto [known, is_new] = edges_.try_emplace({room.shape, up.x, up.y, up.z});
    if (!is_new) return known->second;

    constexpr double most_tries = 200;  // Along one edge, which no room of retail's comes near.
    const Sphere& foot = player_.walker.mover().foot;
    const CollisionMesh& mesh = room.shape->physics;
    for (const Face& face : mesh.faces) {
        if (!face.has_plane || !(room.frame.rotate_out(wide(face.plane.normal)).z >= floor_z)) continue;
        DVec3 middle(0);
        for (const Vec3& corner : mesh.corners_of(face))
            middle += room.frame.out(wide(corner)) / double(face.corner_count);
        DVec3 from = room.frame.out(wide(mesh.corners_of(face).back()));
        for (const Vec3& corner : mesh.corners_of(face)) {
            const DVec3 to = room.frame.out(wide(corner)), along = level_way(from, to);
            const double length = glm::length(along), tries = std::min(std::ceil(length / spacing), most_tries);
            for (double i = 0.5; i < tries; ++i) {
                const DVec3 point = glm::mix(from, to, i / tries), outward = DVec3(along.y, -along.x, 0) / length;
                if (!is_open_edge(room, point, outward, foot)) continue;
                const DVec3 back = point - outward * (1.2 * foot.radius);
                const DVec3 start = room.holds(back + wide(foot.center)) ? back : middle;
                known->second.push_back({room.frame.in(point), room.frame.rotate_in(outward), room.frame.in(start)});
            }
            from = to;
        }
    }
    return known->second;
}

bool HoleSearch::is_caught(const Room& room, const DVec3& foot) const {
    // Near an exit the terrain has a say too.
    return !room.seen_outside && std::ranges::any_of(room.portals, [&](const RoomPortal& portal) {
        const Room* next = portal.is_exit() ? nullptr : block_.room(portal.other_cell);
        return next != nullptr && next->holds(foot) && has_floor_under(block_, *next, foot);
    });
}

void HoleSearch::check(const World& world, const Room& room, LayoutFindings& findings) {
    Walker& walker = player_.walker;
    const Sphere& foot = walker.mover().foot;
    std::set<std::pair<CellId, std::size_t>> found_at;
    for (const OpenEdge& edge : open_edges(room)) {
        const DVec3 point = room.frame.out(edge.point), outward = room.frame.rotate_out(edge.outward);
        if (is_caught(room, point + outward * just_over_edge + wide(foot.center))) continue;
        const std::optional<MoverState> start = player_.stand_over(room.id, room.frame.out(edge.start));
        if (!start) continue;

        Arrival arrival = walker.go(*start, Leg::to(point + outward * just_over_edge, just_over_edge / 4));
        const bool got_there =
            arrival.stands() && glm::length(level_way(walker.point_of(arrival.state.position), point)) < foot.radius;
        if (got_there)
            arrival = walker.go(arrival.state, Leg::to(point + outward * double{foot.radius}, just_over_edge));
        const bool needs_jump = got_there && arrival.stands();
        if (needs_jump) arrival = walker.go(arrival.state, Walker::hop(outward));
        if (arrival.end != Arrival::End::lost) continue;

        const Loss loss = loss_of(world, walker.mover(), arrival);
        if (is_end_of_dats(loss) ||
            !found_at.emplace(loss.last_good.cell, loss.portal ? loss.portal_index : SIZE_MAX).second)
            continue;
        LayoutFinding& found = findings.emplace_back(finding_about(room, FindingKind::hole));
        const CellId other = loss.last_good.cell != room.id ? loss.last_good.cell : loss.expected;
        if (other.is_indoor()) found.other_cell = other;
        found.is_usual = needs_jump || (loss.expected && !loss.expected_is_present);
        found.loss = loss;
        Finding& finding = found.finding;
        finding.origin = narrow(point);
        finding.place = {start->position.cell,
                         {start->position.frame.origin, turned_to_heading({}, heading_of(outward.x, outward.y))}};
        finding.size = needs_jump ? 0 : 1;
        finding.details.push_back({"by_jump", needs_jump, ""});
        if (needs_jump) finding.message = "A player who jumps there falls out of the world.";
    }
}

}  // namespace datscope
