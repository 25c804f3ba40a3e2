#include "libphysics/openac/log/logged_rooms.hpp"

#include <algorithm>
#include <cmath>

#include "libphysics/audit/client_findings.hpp"
#include "libphysics/audit/comparison.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "libphysics/openac/log/mover_watch.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// How far a turn too small to count moves a point, for each metre that it is from the origin.
constexpr double turn_tolerance = 0.009;
/// How far from its room a mover is still taken to be at it, in metres.
constexpr double near_room = 10;

std::vector<Detail> details_of(const PolygonCounts& counts) {
    return {{"polygons", std::int64_t{counts.polygons}},
            {"resolved", std::int64_t{counts.resolved}},
            {"leaf_references", std::int64_t{counts.leaf_references}},
            {"unmatched", std::int64_t{counts.unmatched}},
            {"portals", std::int64_t{counts.portals}}};
}

/// The counts that a [cell-cache] line should have.
PolygonCounts polygon_counts(const Room& room) {
    const CollisionMesh& mesh = room.shape->physics;
    const auto count = [](auto number) { return static_cast<std::uint32_t>(number); };
    const auto lacks_plane = [&](std::uint32_t face) { return !mesh.faces[face].has_plane; };
    return {count(mesh.faces.size()), count(std::ranges::count_if(mesh.faces, &Face::has_plane)),
            count(mesh.leaf_faces.size()), count(std::ranges::count_if(mesh.leaf_faces, lacks_plane)),
            count(room.portals.size())};
}

}  // namespace

void LoggedRooms::report(std::uint64_t line, Finding finding) const {
    finding.details.push_back(line_detail(line));
    report_(std::move(finding));
}

const Room* LoggedRooms::find_room(std::uint64_t line, CellId cell) {
    const Room* room = cells_.find(cell).room;
    if (room == nullptr && is_first(cell, FindingKind::phantom_cell))
        report(line, phantom_cell(cells_, cell, std::nullopt));
    return room;
}

std::optional<LandblockId> LoggedRooms::judge_origin(std::uint64_t line, const Room& room, const DVec3& stored,
                                                     double tolerance) {
    const Frame& retail = room.frame.frame();
    const DVec3 corner = whole_landblocks(stored - wide(retail.origin));
    const std::optional<LandblockId> center = center_with_corner_at(room.id.landblock(), corner);
    if (center && glm::distance(stored - corner, wide(retail.origin)) <= tolerance) return center;
    if (is_first(room.id, FindingKind::misplaced)) {
        const Frame client{narrow(center ? stored - corner : stored), retail.rotation};
        report(line, misplaced(finding_about(room, FindingKind::misplaced), retail, client));
    }
    return std::nullopt;
}

void LoggedRooms::see_load(std::uint64_t line, const CellLoadLine& load) {
    const Room* room = find_room(line, load.cell);
    if (room == nullptr) return;
    if (const auto center = judge_origin(line, *room, wide(load.world_origin), logged_point_tolerance)) {
        centers_.transform_seen(line, {load.cell}, *center);
    }

    const PolygonCounts retail = polygon_counts(*room);
    if (load.counts == retail || !is_first(load.cell, FindingKind::wrong_polygon_count)) return;
    Finding finding = finding_about(*room, FindingKind::wrong_polygon_count);
    finding.retail.details = details_of(retail);
    finding.client.details = details_of(load.counts);
    finding.size = std::abs(static_cast<double>(retail.resolved) - load.counts.resolved);
    report(line, std::move(finding));
}

const Room* LoggedRooms::see_wall_test(std::uint64_t line, const WallTestLine& test, bool straying) {
    const Room* room = find_room(line, test.cell);
    if (room == nullptr) return nullptr;
    const DVec3 trial = wide(test.trial);
    const DVec3 from_origin = room->frame.rotate_out(trial);
    const std::optional<LandblockId> stored_at = judge_origin(
        line, *room, wide(test.world) - from_origin, logged_point_tolerance + turn_tolerance * glm::length(trial));
    if (!stored_at) return nullptr;

    // Through a stale transform, a mover in the room seems to be whole landblocks away from it.
    const DVec3 away = whole_landblocks(room->frame.out(trial) - room_middle(*room));
    if (!straying && distance_outside(*room, trial) > near_room && away != DVec3(0)) {
        const std::optional<LandblockId> used_at = center_with_corner_at(*stored_at, away);
        const bool at_room = distance_outside(*room, trial - room->frame.rotate_in(away)) <= near_room;
        if (used_at && (at_room || centers_.stale().contains({test.cell}))) {
            centers_.stale_transform_seen({test.cell}, {line, *stored_at, *used_at});
            return nullptr;
        }
    }
    centers_.transform_seen(line, {test.cell}, *stored_at);
    return room;
}

std::optional<LandblockId> LoggedRooms::center_around(std::uint64_t line, const TransitLine& transit) {
    if (transit.to.is_indoor()) find_room(line, transit.to);
    return infer_center(cells_, transit.world, transit.to);
}

}  // namespace datscope
