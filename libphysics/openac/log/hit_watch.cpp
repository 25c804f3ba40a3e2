#include "libphysics/openac/log/hit_watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/explain.hpp"
#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/openac/log/logged_objects.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// The player's body. A log gives only the foot of a mover, and outdoors not even that.
constexpr float player_radius = 0.48F;
constexpr float head_above_foot = 0.875F;
/// For rounding in the log, and a step up between the wall test and the hit.
constexpr float slack = 0.1F;

/// Spheres around the shapes that the hit may have been on, grown by `margin`, in the coordinates of `block`.
std::vector<Sphere> spheres_around(const HitLine& hit, const Object& object, LandblockId block, float margin) {
    std::vector<Shape> shapes = shapes_of(object);
    const auto is_another = [&](const Shape& shape) { return shape.gfxobj != hit.gfxobj; };
    if (!std::ranges::all_of(shapes, is_another)) std::erase_if(shapes, is_another);

    std::vector<Sphere> spheres;
    for (const Shape& shape : shapes) {
        const Sphere bounds = bounds_of(shape);
        const DVec3 center = wide(bounds.center) + block_offset(block, object.landblock());
        // The foot is lower than what the head touches, and the head higher than what the foot does.
        for (const float rise : {0.0F, -head_above_foot, head_above_foot}) {
            spheres.push_back({narrow(center + DVec3(0, 0, rise)), bounds.radius + margin});
        }
    }
    return spheres;
}

bool touches(const CellRef& cell, const Sphere& sphere) {
    if (cell.room != nullptr) return cell.room->shape->touches(cell.room->frame.in(wide(sphere.center)), sphere.radius);
    const DVec3 apart = wide(sphere.center) - landcell_middle(cell.id);
    return std::max(std::abs(apart.x), std::abs(apart.y)) <= landcell_size / 2 + sphere.radius;
}

bool crosses_an_exit(const Room& room, const Sphere& sphere) {
    return std::ranges::any_of(room.portals, [&](const RoomPortal& portal) {
        return portal.is_exit() && std::abs(portal.beyond(room.frame.in(wide(sphere.center)))) <= sphere.radius;
    });
}

bool is_listed_outdoors(const Object& object) {
    return std::ranges::any_of(object.cells, &CellId::is_landcell);
}

/// Where a mover outdoors would be when it touches the object; 0 in a dungeon.
CellId landcell_beside(CellLocator& cells, const Object& object) {
    const Room* home = cells.find(object.home).room;
    if (home == nullptr) return object.home;
    const std::optional<OutdoorPoint> under = normalise_outdoors(object.landblock(), object.frame.origin());
    return under && (home->seen_outside || is_listed_outdoors(object)) ? under->cell : CellId();
}

}  // namespace

void HitWatch::see_wall_test(const Room& room, const WallTestLine& test) {
    logs_wall_tests_ = true;
    latest_test_ = {};
    indoors_ = {room.id,
                {narrow(room.frame.out(wide(test.trial))), test.radius},
                std::ranges::any_of(room.portals, &RoomPortal::is_exit)};
}

void HitWatch::see_transit(CellId cell) {
    players_cell_ = cell;
    indoors_.reset();
}

void HitWatch::see_shape_test(std::uint32_t entity, LandblockId landblock, const Vec3& shape, float mover_distance) {
    if (!indoors_) return;
    const DVec3 apart = wide(shape) + block_offset(indoors_->cell.landblock(), landblock) - wide(indoors_->foot.center);
    // Which of a step's two ends the distance is taken from is not known.
    const double error = std::abs(glm::length(DVec3(apart.x, apart.y, 0)) - mover_distance);
    latest_test_ = {entity, error <= indoors_->foot.radius};
}

bool HitWatch::indoor_mover_touches(const HitLine& hit, const Object& object) const {
    if (!indoors_ || (others_about_ && latest_test_.entity == hit.entity && !latest_test_.by_indoor_mover))
        return false;
    const Sphere& foot = indoors_->foot;
    return std::ranges::any_of(
        spheres_around(hit, object, indoors_->cell.landblock(), foot.radius + slack),
        [&](const Sphere& near) { return glm::distance(wide(near.center), wide(foot.center)) <= near.radius; });
}

bool HitWatch::is_found_from(CellLocator& cells, CellId start, std::span<const Sphere> spheres, const Object& object) {
    search_by_spheres(cells, start, spheres, found_);
    return std::ranges::any_of(object.cells, [&](CellId cell) { return cell == start || found_.contains(cell); });
}

// A mover that touches a shape lies within its bounds grown by the mover's diameter, so the search with those finds
// every cell that any such mover's would.
bool HitWatch::is_listed_for_some_mover(CellLocator& cells, CellId cell, const HitLine& hit, const Object& object) {
    const std::vector<Sphere> spheres = spheres_around(hit, object, cell.landblock(), 2 * player_radius + slack);
    if (!is_found_from(cells, cell, spheres, object)) return false;
    if (cell.is_indoor() || is_listed_outdoors(object)) return true;
    // From outdoors, furniture can be met only in a doorway.
    return std::ranges::any_of(found_, [&](const CellRef& near) {
        return near.room != nullptr &&
               std::ranges::any_of(spheres, [&](const Sphere& sphere) { return crosses_an_exit(*near.room, sphere); });
    });
}

CellId HitWatch::see_hit(CellLocator& cells, std::uint64_t line, const HitLine& hit, const Object& object) {
    const CellId logged = indoors_ ? indoors_->cell : players_cell_;
    if (!logged) return {};
    // A mover outdoors prints no wall test, and only the player prints that it has gone there.
    const bool may_have_left = !players_cell_ && indoors_->has_exit;
    const bool may_be_outdoors = may_have_left || (logs_wall_tests_ && others_about_);

    if (indoor_mover_touches(hit, object)) {
        const Sphere foot{indoors_->foot.center, indoors_->foot.radius + slack};
        const std::array body{foot, Sphere{narrow(wide(foot.center) + DVec3(0, 0, head_above_foot)), foot.radius}};
        if (is_found_from(cells, logged, body, object)) return logged;
        const bool certain = latest_test_.entity == hit.entity || !may_be_outdoors || !is_listed_outdoors(object);
        if (!certain && may_have_left) return {};
        add_fault(cells, line, hit, object, logged, certain);
        return logged;
    }

    CellId within_reach;
    for (const CellId cell : {logged, players_cell_, may_be_outdoors ? landcell_beside(cells, object) : CellId()}) {
        const CellRef found = cells.find(cell);
        const auto is_near = [&](const Sphere& sphere) { return touches(found, sphere); };
        if (!found.is_present() ||
            std::ranges::none_of(spheres_around(hit, object, cell.landblock(), 2 * player_radius + slack), is_near)) {
            continue;
        }
        if (is_listed_for_some_mover(cells, cell, hit, object)) return cell;
        if (!within_reach) within_reach = cell;
    }
    // Out of everyone's reach, it is another mover's hit, if there can be another whose place was not logged.
    if (!within_reach && others_about_ && !logs_wall_tests_) return {};
    if (!cells.find(logged).is_present()) return {};
    const CellId cell = within_reach == players_cell_ && within_reach ? players_cell_ : logged;
    add_fault(cells, line, hit, object, cell, false);
    return cell;
}

void HitWatch::add_fault(CellLocator& cells, std::uint64_t line, const HitLine& hit, const Object& object, CellId cell,
                         bool exact) {
    const auto [entry, is_new] = faults_.try_emplace(hit.entity);
    ++entry->second.hits;
    if (!is_new) return;

    Finding& finding = entry->second.finding;
    finding = finding_about(object, FindingKind::unlisted_hit);
    if (!exact) finding.severity = Severity::warning;
    finding.message = fmt::format(
        "A mover {} {} hit it, though retail lists it in no cell that the mover overlaps there: a player is stopped "
        "where retail lets them pass.",
        exact ? "in" : "last seen in", to_string(cell));
    finding.id = entity_label(hit.entity);
    if (exact) finding.place = Position{cell, {indoors_->foot.center, {}}};
    finding.retail.cells = object.cells;
    finding.client.details = {{"mover_cell", cell}};
    finding.extra = {cell};
    finding.details = {line_detail(line)};
    finding.suspects = explain(cells, cells.structure(object.landblock()), object, [&](const ClientObject& predicted) {
        return std::ranges::binary_search(predicted.cells, cell);
    });
}

void HitWatch::finish(const FindingSink& report) {
    for (auto& [entity, fault] : faults_) {
        fault.finding.size = static_cast<double>(fault.hits);
        fault.finding.details.push_back({"times", fault.hits});
        report(std::move(fault.finding));
    }
}

}  // namespace datscope
