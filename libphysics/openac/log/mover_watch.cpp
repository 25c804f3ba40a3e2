#include "libphysics/openac/log/mover_watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// Movers that are followed at once. One that is forgotten is picked up again at its next line.
constexpr std::size_t max_tracks = 64;
/// Positions are logged to the millimetre, in the frames of different cells.
constexpr double same_position = 0.004;
/// No mover's step is longer, in metres.
constexpr double longest_step = 2;
/// The player's step-down height. A mover that drops into a lower room is tested there from this far above it.
constexpr double longest_drop = 1.5;
constexpr int steps_that_prove = 3;

/// The part of the way from `from` to `to` at which it passes through the polygon, from either side.
std::optional<double> passes_through(const FaceSet& mesh, const Face& face, const DVec3& from, const DVec3& to) {
    const double before = height_over(face.plane, from);
    const double after = height_over(face.plane, to);
    if (!face.has_plane || (before < 0) == (after < 0)) return std::nullopt;
    const double part = before / (before - after);
    const DVec3 point = from + part * (to - from);
    const std::span<const Vec3> corners = mesh.corners_of(face);
    DVec3 start = wide(corners.back());
    for (const Vec3& corner : corners) {
        const DVec3 inward = glm::cross(wide(face.plane.normal), wide(corner) - start);
        if (glm::dot(inward, point - start) < 0) return std::nullopt;
        start = wide(corner);
    }
    return part;
}

/// Like distance_outside, less what a change of height within one step can account for.
double distance_astray(const Room& room, const DVec3& point) {
    double distance = 0;
    for (const Plane& plane : room.shape->volume) {
        const double excused = longest_drop * std::abs(room.frame.rotate_out(wide(plane.normal)).z);
        distance = std::max(distance, -height_over(plane, point) - excused);
    }
    return distance;
}

}  // namespace

double distance_outside(const Room& room, const DVec3& point) {
    double distance = 0;
    for (const Plane& plane : room.shape->volume) distance = std::max(distance, -height_over(plane, point));
    return distance;
}

void MoverWatch::see(CellLocator& cells, std::uint64_t line, const Room& room, const WallTestLine& test) {
    watch_cell_id(line, room, test);
    follow(cells, line, {room.id, test.radius, room.frame.out(wide(test.accepted)), room.frame.out(wide(test.trial))});
}

bool MoverWatch::is_straying(CellId room, const Vec3& point) const {
    const auto stray = strays_.find(room);
    return stray != strays_.end() && glm::distance(wide(stray->second.latest), wide(point)) <= landcell_size;
}

// The cell changes within a step, so a correct client has one or other of a line's two positions outside its cell, by
// up to a step. Both outside by more than the radius is rare, and never lasts.
void MoverWatch::watch_cell_id(std::uint64_t line, const Room& room, const WallTestLine& test) {
    const double distance = distance_outside(room, wide(test.accepted));
    const double least = std::min(distance, distance_outside(room, wide(test.trial)));
    if (least <= test.radius) {
        const auto stray = strays_.find(room.id);
        if (stray != strays_.end() && !stray->second.proven &&
            glm::distance(wide(stray->second.latest), wide(test.accepted)) <= longest_step) {
            strays_.erase(stray);
        }
        return;
    }
    Stray& stray = strays_.try_emplace(room.id, Stray{line}).first->second;
    const double astray = std::min(distance_astray(room, wide(test.accepted)), distance_astray(room, wide(test.trial)));
    // One drop into a lower room is tested several times, so a repeated position counts only if no drop explains it.
    const bool counts = stray.steps == 0 || stray.latest != test.accepted || astray > test.radius;
    if (stray.steps < steps_that_prove && counts) ++stray.steps;
    stray.latest = test.accepted;
    stray.proven = stray.proven || stray.steps == steps_that_prove || astray > 2 * test.radius;
    ++stray.tests;
    if (distance > stray.distance) {
        stray.distance = distance;
        stray.furthest = test.accepted;
    }
}

// Two accepted positions are one mover's step if the second was the first's trial. So they are if they are much nearer
// than a diameter: were they two movers with a wall between them, one would be in the wall.
void MoverWatch::follow(CellLocator& cells, std::uint64_t line, const Track& now) {
    auto nearest = tracks_.end();
    double step = longest_step;
    for (auto track = tracks_.end(); track != tracks_.begin() && step > same_position;) {
        --track;
        if (track->radius != now.radius || track->cell.landblock() != now.cell.landblock()) continue;
        const double distance = glm::distance(track->accepted, now.accepted);
        const bool was_tried = glm::distance(track->trial, now.accepted) <= same_position;
        if (distance <= step && (was_tried || distance <= 1.5 * now.radius)) {
            nearest = track;
            step = distance;
        }
    }
    if (nearest != tracks_.end()) {
        if (step > 0) check_step(cells, line, *nearest, now);
        tracks_.erase(nearest);
    } else if (tracks_.size() == max_tracks) {
        tracks_.erase(tracks_.begin());
    }
    tracks_.push_back(now);
}

// Rooms overlap, so only the walls of those that retail would have tested on the way count.
void MoverWatch::check_step(CellLocator& cells, std::uint64_t line, const Track& from, const Track& to) {
    const std::array spheres{Sphere{narrow(from.accepted), from.radius}, Sphere{narrow(to.accepted), to.radius}};
    search_by_spheres(cells, from.cell, spheres, found_);
    for (const CellRef& cell : found_) {
        if (cell.room == nullptr || cell.id.landblock() != from.cell.landblock()) continue;
        const Transform& frame = cell.room->frame;
        const CollisionMesh& walls = cell.room->shape->physics;
        const DVec3 start = frame.in(from.accepted);
        const DVec3 end = frame.in(to.accepted);
        for (const Face& face : walls.faces) {
            const std::optional<double> part = passes_through(walls, face, start, end);
            if (!part || std::abs(frame.rotate_out(wide(face.plane.normal)).z) >= floor_z) continue;
            const Vec3 at = narrow(from.accepted + *part * (to.accepted - from.accepted));
            const Crossing first{line, 0, face.id, narrow(from.accepted), at, narrow(to.accepted)};
            ++crossings_.try_emplace({from.cell, cell.id}, first).first->second.count;
            return;
        }
    }
}

void MoverWatch::finish(CellLocator& cells, const FindingSink& report) const {
    for (const auto& [id, stray] : strays_) {
        if (!stray.proven) continue;
        const Room& room = *cells.find(id).room;
        const Frame furthest{narrow(room.frame.out(wide(stray.furthest))), {}};
        const std::optional<Position> held = locate(cells, id, furthest);
        Finding finding = finding_about(room, FindingKind::stuck_cell);
        finding.message = fmt::format(
            "A mover keeps this cell's id {:.1f} m outside the room, {}, so it is tested against the wrong "
            "walls and walks through those around it.",
            stray.distance, held ? "in " + to_string(held->cell) : "where no cell is");
        finding.place = held.value_or(Position{id, furthest});
        finding.retail.details = {{"cell", held ? held->cell : CellId()}};
        finding.client.details = {{"cell", id}, {"position", furthest.origin}};
        finding.size = stray.distance;
        finding.details = {
            {"distance", stray.distance}, {"tests", static_cast<std::int64_t>(stray.tests)}, line_detail(stray.line)};
        report(std::move(finding));
        cells.release();
    }
    for (const auto& [rooms, crossing] : crossings_) {
        const auto [own, neighbour] = rooms;
        Finding finding = finding_about(*cells.find(own).room, FindingKind::wall_passed);
        if (own != neighbour) {
            finding.message = fmt::format(
                "A mover went through a wall of the neighbouring room {}, as in a client that tests only the mover's "
                "own cell.",
                to_string(neighbour));
        }
        finding.place = Position{own, {crossing.from, {}}};
        finding.retail.details = {
            {"wall_cell", neighbour}, {"polygon", std::int64_t{crossing.polygon}}, {"position", crossing.at}};
        finding.client.details = {{"from", crossing.from}, {"to", crossing.to}};
        finding.size = static_cast<double>(crossing.count);
        finding.details = {{"times", static_cast<std::int64_t>(crossing.count)}, line_detail(crossing.line)};
        report(std::move(finding));
        cells.release();
    }
}

}  // namespace datscope
