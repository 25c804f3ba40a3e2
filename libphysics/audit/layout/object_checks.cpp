#include "libphysics/audit/layout/object_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libdat/records/geometry.hpp"
#include "libphysics/geometry/bounds.hpp"
#include "libphysics/world/locate.hpp"
#include "libphysics/world/spawning.hpp"

namespace datscope {
namespace {

bool is_placed_by_hand(ObjectKind kind) {
    return kind != ObjectKind::scenery && kind != ObjectKind::server;
}

template <class Thing>
void check_rotation(const Thing& thing, LayoutFindings& findings) {
    const Quat& rotation = thing.frame.rotation();
    const double length = length_of(rotation);
    if (std::abs(length - 1) <= unit_length_tolerance) return;
    Finding& finding = findings.emplace_back(finding_about(thing, FindingKind::rotation_not_unit)).finding;
    finding.why = fmt::format("its rotation (w, x, y, z) is ({}, {}, {}, {}), of length {:.3g}", rotation.w, rotation.x,
                              rotation.y, rotation.z, length);
    finding.size = std::isfinite(length) ? std::abs(length - 1) : 1;
    finding.place->frame.rotation = {};
}

void check_in_room(CellLocator& cells, const Object& object, const Room& room, LayoutFindings& findings) {
    constexpr float in_wall = 0.5F;       // Metres. A torch or a pillar is often set so far into a wall or a floor.
    constexpr double most_in_retail = 2;  // Metres outside the room's bounds.
    const DVec3 local = room.frame.in(wide(object.frame.origin()));
    const double outside_bounds = distance_to_box(local, room.shape->box);
    double outside = outside_bounds;
    for (const Plane& side : room.shape->volume) outside = std::max(outside, -height_over(side, local));
    if (!(outside > in_wall)) return;

    const std::optional<Position> held = locate(cells, room.id, object.frame.frame());
    const bool is_listed = held && std::ranges::binary_search(object.cells, held->cell);
    // Just through a portal, where it works as well as in its own room.
    if (is_listed && outside_bounds <= most_in_retail) return;

    LayoutFinding& found = findings.emplace_back(finding_about(object, FindingKind::object_outside_room));
    found.is_usual = outside_bounds <= most_in_retail;
    found.finding.size = outside;
    found.finding.why = fmt::format("its origin is {:.1f} m outside the room, ", outside);
    if (!held) {
        found.finding.why += "where no cell is";
        found.finding.place = middle_of_floor(room);
        return;
    }
    if (held->cell.is_indoor()) found.other_cell = held->cell;
    found.finding.why +=
        fmt::format("in {}, which {} it", to_string(held->cell), is_listed ? "lists" : "does not list");
}

void add_not_created(const World& world, LandblockId block, const DroppedObject& dropped, LayoutFindings& findings) {
    // Nobody has swept retail's furniture, and a partial file can lack the terrain.
    const bool is_usual = dropped.reason == DropReason::missing_terrain ||
                          (dropped.kind == ObjectKind::interior && world.looks_like_retail());
    findings.push_back({{.kind = FindingKind::object_not_created,
                         .landblock = block,
                         .model = dropped.model_id,
                         .object_kind = dropped.kind,
                         .cell = dropped.cell,
                         .origin = is_finite(dropped.frame) ? std::optional(dropped.frame.origin) : std::nullopt,
                         .place = PlacesToGo(world)(block, dropped),
                         .details = {{"reason", std::string(name_of(dropped.reason)), ""}},
                         .why = std::string(describe(dropped.reason))},
                        {},
                        is_usual});
}

}  // namespace

std::uint64_t check_objects(const World& world, const LandblockObjects& built, const Selection& selection,
                            LayoutFindings& findings) {
    const LandblockStructure& block = *built.structure;
    CellLocator cells(world);
    std::uint64_t judged = 0;
    for (const Room& room : block.rooms) {
        if (!room.leftover && selection.models.empty()) check_rotation(room, findings);
    }
    for (const Object& object : built.objects) {
        if (!is_placed_by_hand(object.kind) || object.leftover || !selection.includes(object)) continue;
        ++judged;
        check_rotation(object, findings);
        if (const Room* room = block.room(object.home)) check_in_room(cells, object, *room, findings);
    }
    for (const DroppedObject& dropped : built.dropped) {
        const Room* room = block.room(dropped.cell);
        if (!is_placed_by_hand(dropped.kind) || (room != nullptr && room->leftover) || !selection.includes(dropped))
            continue;
        ++judged;
        add_not_created(world, block.id, dropped, findings);
    }
    return judged;
}

}  // namespace datscope
