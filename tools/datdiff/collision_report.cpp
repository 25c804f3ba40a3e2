// One change to collision, as JSON and as text.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "datscope/physics/place_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/audit/finding.hpp"
#include "tools/datdiff/diff_report.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/record_json.hpp"
#include "tools/json/world_json.hpp"
#include "tools/movement/explanation_text.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t max_text_cells = 6;

/// The thing as one side has it.
void write_side(JsonWriter& json, const CollisionChange& change, const LandblockObjects& built, const Object* object,
                const Room* room) {
    const LandblockStructure& block = *built.structure;
    const CellId cell = change.place.cell;
    if (object != nullptr) {
        json.value(*object);
    } else if (room != nullptr) {
        json.begin_object().field("environment", room->shape->environment);
        json.field("cell_struct", room->shape->cell_struct).field("frame", room->frame.frame());
        json.objects("portals", room->portals, [&](const RoomPortal& portal) { write_portal_fields(json, portal); });
        json.field("restriction_object", guid(room->restriction)).end_object();
    } else if (change.subject == ChangeSubject::terrain && block.terrain) {
        json.begin_object().field("heights", corner_heights(*block.terrain, cell));
        json.field("water", block.terrain->water(cell));
        json.field("restriction_object", guid(block.landcells[cell.low_word() - 1U].restriction)).end_object();
    } else if (change.subject == ChangeSubject::landblock && !block.is_empty()) {
        json.begin_object().field("rooms", block.rooms.size()).field("objects", built.objects.size()).end_object();
    } else {
        json.null();
    }
}

std::string move_text(const Frame& before, const Frame& after) {
    if (before.origin == after.origin) return "turns";
    const bool turns = !same(Frame{{}, before.rotation}, Frame{{}, after.rotation});
    return fmt::format("{}moves by {}", turns ? "turns and " : "",
                       point_text(narrow(wide(after.origin) - wide(before.origin))));
}

std::string rise_text(const Terrain& before, const Terrain& after, CellId landcell) {
    const std::array<float, 4> old = corner_heights(before, landcell), now = corner_heights(after, landcell);
    float most = 0;
    for (std::size_t i = 0; i < old.size(); ++i) {
        if (std::abs(now[i] - old[i]) > std::abs(most)) most = now[i] - old[i];
    }
    return fmt::format("{} by up to {} m", most > 0 ? "rises" : "sinks", short_number(std::abs(most)));
}

/// "enters 0x7F7F0009", for the cells that are in `cells` and not in `others`.
void add_cells_text(std::string_view verb, const std::vector<CellId>& cells, const std::vector<CellId>& others,
                    std::vector<std::string>& phrases) {
    std::vector<CellId> only;
    std::ranges::set_difference(cells, others, std::back_inserter(only));
    if (only.empty()) return;

    phrases.push_back(
        fmt::format("{} {}", verb, only.size() > max_text_cells ? counted(only.size(), "cell") : joined(only, " ")));
}

std::string cells_text(const Object& before, const Object& after) {
    std::vector<std::string> phrases;
    add_cells_text("enters", after.cells, before.cells, phrases);
    add_cells_text("leaves", before.cells, after.cells, phrases);
    if (phrases.empty()) return fmt::format("belonged to {}", to_string(before.home));
    return joined(phrases, ", ");
}

/// The lists are in stored order.
void add_visible_text(std::string_view whose, const std::vector<CellId>& before, const std::vector<CellId>& after,
                      std::vector<std::string>& phrases) {
    if (before == after) return;
    const std::size_t said = phrases.size();
    add_cells_text(fmt::format("{} gains", whose), ascending_once(after), ascending_once(before), phrases);
    add_cells_text(fmt::format("{} loses", whose), ascending_once(before), ascending_once(after), phrases);
    if (phrases.size() == said) phrases.push_back(fmt::format("{} has another order", whose));
}

void add_portal_text(std::size_t index, const RoomPortal& before, const RoomPortal& after,
                     std::vector<std::string>& phrases) {
    if (destination_text(before) != destination_text(after)) {
        phrases.push_back(fmt::format("the far side of portal {} is {} (was {})", index, destination_text(after),
                                      destination_text(before)));
    } else if (!same_portal(before, after)) {
        phrases.push_back(fmt::format("portal {} has another plane or side", index));
    }
}

void add_portal_text(std::size_t index, const BuildingPortal& before, const BuildingPortal& after,
                     std::vector<std::string>& phrases) {
    if (before.other_cell != after.other_cell || before.other_portal != after.other_portal) {
        phrases.push_back(fmt::format("portal {} leads to portal {} of {} (was {} of {})", index, after.other_portal,
                                      to_string(after.other_cell), before.other_portal, to_string(before.other_cell)));
    }
    add_visible_text(fmt::format("the visible list of portal {}", index), before.visible_cells, after.visible_cells,
                     phrases);
}

template <class Portal>
void add_portals_text(const std::vector<Portal>& before, const std::vector<Portal>& after,
                      std::vector<std::string>& phrases) {
    if (before.size() == after.size()) {
        for (std::size_t index = 0; index < after.size(); ++index)
            add_portal_text(index, before[index], after[index], phrases);
        return;
    }
    const auto far_sides = [](const std::vector<Portal>& portals) {
        std::vector<CellId> cells;
        for (const Portal& portal : portals) {
            if (portal.other_cell.is_indoor()) cells.push_back(portal.other_cell);
        }
        return ascending_once(cells);
    };
    phrases.push_back(fmt::format("has {} (was {})", counted(after.size(), "portal"), before.size()));
    add_cells_text("now opens into", far_sides(after), far_sides(before), phrases);
    add_cells_text("no longer opens into", far_sides(before), far_sides(after), phrases);
}

std::string portals_text(const CollisionChange& change) {
    std::vector<std::string> phrases;
    if (const auto& [before, after] = change.room; before != nullptr) {
        add_portals_text(before->portals, after->portals, phrases);
        add_visible_text("its visible list", before->visible_cells, after->visible_cells, phrases);
        if (before->seen_outside != after->seen_outside)
            phrases.emplace_back(after->seen_outside ? "is now seen from outside" : "is no longer seen from outside");
        if (before->leftover != after->leftover)
            phrases.emplace_back(after->leftover ? "becomes a leftover" : "is no longer a leftover");
    } else {
        add_portals_text(*change.building_portals.a, *change.building_portals.b, phrases);
    }
    return joined(phrases, "; ");
}

std::string_view solidity(const Object& object) {
    return object.is_solid() ? name_of(object.source) : "not solid";
}

std::string shape_text(const BothSides<const Object*>& object) {
    if (object.a == nullptr || solidity(*object.a) == solidity(*object.b)) return "changes shape";
    return fmt::format("changes shape (was {})", solidity(*object.a));
}

std::string effect_text(const LandblockDiff& block, const CollisionChange& change, Effect effect) {
    const auto& [before, after] = change.object;
    switch (effect) {
        case Effect::appears: break;
        case Effect::vanishes:
            return change.why_not_created.empty()
                       ? "vanishes"
                       : "vanishes: the client does not create it, since " + change.why_not_created;
        case Effect::moves:
            if (before != nullptr) return move_text(before->frame.frame(), after->frame.frame());
            if (change.room.a != nullptr) return move_text(change.room.a->frame.frame(), change.room.b->frame.frame());
            return rise_text(*block.built.a.structure->terrain, *block.built.b.structure->terrain, change.place.cell);
        case Effect::shape: return shape_text(change.object);
        case Effect::model: return fmt::format("replaces {}", to_string(before->model_id));
        case Effect::cells: return cells_text(*before, *after);
        case Effect::portals: return portals_text(change);
        case Effect::water: return "has other water";
        case Effect::restriction: return "has another restriction";
    }
    return std::string(name_of(effect));
}

}  // namespace

std::string change_subject_text(const LandblockDiff& block, const CollisionChange& change) {
    if (change.subject == ChangeSubject::object) {
        const Object& object = change.object.b != nullptr ? *change.object.b : *change.object.a;
        const std::string name = server_object_name(object);
        return fmt::format("{} {} ({}){}", name_of(object.kind), to_string(object.model_id), solidity(object),
                           name.empty() ? "" : ", " + name + ",");
    }
    if (change.subject == ChangeSubject::landblock) {
        const LandblockObjects& built = block.built.a.structure->is_empty() ? block.built.b : block.built.a;
        return fmt::format("landblock {} ({}, {})", to_string(built.structure->id),
                           counted(built.structure->rooms.size(), "room"), counted(built.objects.size(), "object"));
    }
    return fmt::format("{} {}", name_of(change.subject), to_string(change.place.cell));
}

std::string change_effects_text(const LandblockDiff& block, const CollisionChange& change) {
    return joined(change.effects, "; ", [&](Effect effect) { return effect_text(block, change, effect); });
}

void write_collision_change(JsonWriter& json, const LandblockDiff& block, const CollisionChange& change) {
    json.begin_object().field("subject", change.subject).field("effects", change.effects);
    json.field("landblock", change.place.cell.landblock()).field("cell", change.place.cell);
    json.field("position", change.place.frame.origin).field("teleloc", teleloc(change.to_go));
    if (!change.why_not_created.empty()) json.field("why_not_created", change.why_not_created);
    write_side(json.key("before"), change, block.built.a, change.object.a, change.room.a);
    write_side(json.key("after"), change, block.built.b, change.object.b, change.room.b);
    json.end_object();
}

std::string collision_change_text(const LandblockDiff& block, const CollisionChange& change) {
    return fmt::format("  {} {}\n    {}\n", change_subject_text(block, change), change_effects_text(block, change),
                       teleloc(change.to_go));
}

}  // namespace datscope::tools
