#include <fmt/core.h>
#include <cmath>

#include "datscope/physics/place_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "tools/datprobe/at_report.hpp"
#include "tools/io/text_table.hpp"
#include "tools/movement/explanation_text.hpp"

namespace datscope::tools {
namespace {

/// Of the surfaces below, and of those above. The JSON has them all.
constexpr std::size_t max_surfaces = 3;

std::string labelled(std::string_view label, std::string_view text) {
    return fmt::format("{:<8}{}\n", label, text);
}

std::string entity_text(const Object& object, EntityIds& entities) {
    const std::optional<std::uint32_t> id = entities.of(object);
    return id ? to_string(RecordId(*id)) : "-";
}

std::string cell_text(const CellRef& cell) {
    if (!cell.is_present()) return "none holds this point";
    std::string text = to_string(cell.id);
    if (const Room* room = cell.room) {
        text += fmt::format(", a room: structure {} of Environment {}", room->shape->cell_struct,
                            to_string(room->shape->environment));
        if (room->seen_outside) text += ", seen from outside";
        if (room->leftover) text += ", a leftover that the client never loads";
    } else {
        const Terrain& terrain = *cell.block->terrain;
        text += ", a landcell";
        if (terrain.water(cell.id) != Water::none) text += fmt::format(", water: {}", name_of(terrain.water(cell.id)));
        if (terrain.water() == Water::entire) text += ", in a landblock that is all water and so a wall";
        if (cell.building() != nullptr) text += ", with building " + to_string(cell.building()->object.model_id);
    }
    if (cell.restriction() != 0) {
        text += fmt::format(", open only to players whom {} admits", to_string(RecordId(cell.restriction())));
    }
    return text;
}

std::string stated_place_text(const PlaceReport& report) {
    const Position& position = report.check.position();
    const LandblockId block = position.cell.landblock();
    const Vec3& point = position.frame.origin;

    std::string text = labelled("Cell", cell_text(report.cell));
    if (report.place.cell_stated && report.check.cell_is_wrong()) text += labelled("", wrong_cell_text(report.check));
    text += labelled("Place", teleloc(position));
    text += labelled("", to_string(map_coordinates_of(block, point)) +
                             (report.place.height_stated ? "" : ", at the terrain's height"));
    text += labelled("Frames", fmt::format("{} in landblock {}", point_text(point), to_string(block)));
    if (const Room* room = report.cell.room) {
        text += labelled("", point_text(narrow(room->frame.in(wide(point)))) + " in the room");
    }
    if (report.center) {
        text += labelled(
            "", fmt::format("{} for a client centred on {}", point_text(to_center_frame(point, block, *report.center)),
                            to_string(*report.center)));
    }
    return text +
           labelled("", point_text(to_center_frame(point, block, LandblockId())) + " from the map's south-west corner");
}

std::string surfaces_text(std::string_view label, const std::vector<Surface>& surfaces) {
    if (surfaces.empty()) return labelled(label, "nothing");
    std::string text;
    for (const Surface& surface : first_of(surfaces, max_surfaces)) {
        const char* kind = surface.is_walkable() ? "walkable" : surface.normal.z > 0 ? "too steep" : "facing down";
        text += labelled(
            text.empty() ? label : "",
            fmt::format("{} m, at z = {}, {}{}: {}", short_number(surface.distance), short_number(surface.point.z),
                        kind, surface.invisible ? ", invisible" : "", obstacle_text(surface.obstacle)));
    }
    if (surfaces.size() > max_surfaces)
        text += labelled("", fmt::format("and {} more", surfaces.size() - max_surfaces));
    return text;
}

std::string part_text(const Obstacle& obstacle) {
    const Shape& shape = *obstacle.shape;
    if (shape.type != ShapeSource::bsp) return fmt::format("{}, radius {}", shape.index, short_number(shape.radius));
    return fmt::format("{} ({}), polygon {}", shape.index, to_string(shape.gfxobj), obstacle.polygon->id);
}

std::string remarks_on(const Surface& surface, CellId cell) {
    std::vector<std::string_view> remarks;
    const std::string name = server_object_name(*surface.object);
    if (!name.empty()) remarks.emplace_back(name);
    if (surface.distance < 0) remarks.emplace_back("the point is inside it");
    if (surface.invisible) remarks.emplace_back("invisible");
    if (!surface.is_tested_from(cell)) remarks.emplace_back("not tested from this cell");
    return joined(remarks, ", ");
}

std::string nearby_text(const PlaceReport& report, EntityIds& entities) {
    TextTable table({">metres", "kind", "model", "entity", "source", "part", ""});
    for (const Surface& surface : report.check.surroundings.nearby) {
        const Object& object = *surface.object;
        table.add_row({fmt::format("{:.3f}", surface.distance), object.kind, object.model_id,
                       entity_text(object, entities), object.source, part_text(surface.obstacle),
                       remarks_on(surface, report.cell.id)});
    }
    if (table.empty()) return fmt::format("\nNo solid object is within {} m.\n", short_number(report.radius));
    return fmt::format("\nSolid objects within {} m:\n{}", short_number(report.radius), table.text());
}

std::string object_list_text(const PlaceReport& report, EntityIds& entities) {
    TextTable table({"kind", "model", "entity", "source", "home", "origin", ""});
    for (const Object* object : report.objects) {
        table.add_row({object->kind, object->model_id, entity_text(*object, entities), object->source, object->home,
                       point_text(object->frame.origin()), server_object_name(*object)});
    }
    if (table.empty()) return "\nThe cell's object list is empty.\n";
    return "\nThe cell's object list, in the order of testing:\n" + table.text();
}

std::string portals_text(const CellRef& cell, const Vec3& point) {
    if (cell.room != nullptr) {
        TextTable table({"leads to", ">polygon", ">metres to its plane"});
        for (const RoomPortal& portal : cell.room->portals) {
            table.add_row({destination_text(portal), portal.polygon,
                           fmt::format("{:.3f}", -portal.beyond(cell.room->frame.in(wide(point))))});
        }
        return "\nPortals:\n" + table.text();
    }
    if (cell.building() == nullptr || cell.building()->portals.empty()) return "";
    const auto room = [](const BuildingPortal& portal) { return to_string(portal.other_cell); };
    return "\nThe building's portals lead to: " + joined(cell.building()->portals, " ", room) + "\n";
}

}  // namespace

std::string wrong_cell_text(const AtAnswer& check) {
    const std::string stated = to_string(check.given.cell);
    if (check.landblock_is_absent)
        return fmt::format("the point is outside the stated cell {}, over a landblock that the DATs lack", stated);
    if (!check.held) return fmt::format("the point is outside the stated cell {} and every other", stated);
    const std::string wrong =
        fmt::format("the stated cell {} is wrong: the point is in {}", stated, to_string(check.held->cell));
    if (check.client_cell == check.held->cell) return wrong + ", which the client finds by itself";
    if (!check.client_cell) return wrong + ", but the client would find no cell";
    return fmt::format("{}, but the client would start in {}", wrong, to_string(check.client_cell));
}

std::string off_floor_text(float height) {
    if (std::isinf(height)) return "there is no floor under the point";
    return fmt::format("the point is {} m {}", short_number(std::abs(height)),
                       height > 0 ? "above the floor" : "under the ground");
}

std::string fit_text(const PlaceAnswer& fit) {
    if (fit.start.misfit) {
        const bool explained = fit.start_explanation.decisive_reason() != nullptr;
        return fmt::format("does not fit: {}", explained && fit.start.misfit != Misfit::changed_cell
                                                   ? summary_text(fit.start_explanation)
                                                   : std::string(describe(*fit.start.misfit)));
    }
    const MoverState& state = fit.start.state;
    if (!state.contact) return "fits, in the air";
    return fmt::format("fits, and {} at {}", state.on_walkable ? "stands" : "touches ground too steep to stand on",
                       point_text(state.position.frame.origin));
}

std::string place_report_text(const PlaceReport& report, EntityIds& entities) {
    std::string text = stated_place_text(report);
    if (const std::optional<PlaceAnswer>& fit = report.check.player) {
        text += labelled("Player", fit_text(*fit));
        if (report.check.support) text += labelled("", "on " + obstacle_text(*report.check.support));
        if (fit->would_fit) text += labelled("", "would fit at " + teleloc(*fit->would_fit));
    } else if (report.check.held) {
        text += labelled("Player", "not tried: the DATs have no Setup " + to_string(player_setup_id));
    }
    if (report.check.off_floor) text += labelled("", off_floor_text(*report.check.off_floor));
    if (report.spawn) text += spawn_text(*report.spawn);
    text += surfaces_text("Below", report.check.surroundings.below) +
            surfaces_text("Above", report.check.surroundings.above);
    if (const std::optional<Surface>& wall = report.check.surroundings.nearest_wall) {
        text += labelled("Wall", fmt::format("{} m: {}", short_number(wall->distance), obstacle_text(wall->obstacle)));
    }
    text += nearby_text(report, entities);
    if (!report.cell.is_present()) return text;
    return text + object_list_text(report, entities) + portals_text(report.cell, report.check.position().frame.origin);
}

}  // namespace datscope::tools
