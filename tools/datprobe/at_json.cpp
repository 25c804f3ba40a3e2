#include "datscope/physics/place_text.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "tools/datprobe/at_report.hpp"
#include "tools/json/explanation_json.hpp"
#include "tools/json/query_json.hpp"
#include "tools/json/record_json.hpp"
#include "tools/json/world_json.hpp"

namespace datscope::tools {
namespace {

void write_player_fields(JsonWriter& json, const PlaceAnswer& fit) {
    const MoverState& state = fit.start.state;
    json.field("fits", fit.start.fits()).field("misfit", fit.start.misfit);
    json.field("rests_at", fit.start.fits() ? std::optional(state.position) : std::nullopt);
    json.field("contact", fit.start.fits() && state.contact)
        .field("on_walkable", fit.start.fits() && state.on_walkable);
    json.field("would_fit", fit.would_fit).field("explanation", fit.start_explanation);
}

void write_frames(JsonWriter& json, const PlaceReport& report) {
    const LandblockId block = report.check.position().cell.landblock();
    const Vec3& point = report.check.position().frame.origin;
    const MapCoordinates map = map_coordinates_of(block, point);
    json.key("map_coordinates").begin_object().field("north", map.north).field("east", map.east);
    json.field("text", to_string(map)).end_object().field("center", report.center);

    const Room* room = report.cell.room;
    json.key("frames").begin_object().field("landblock", point);
    json.field("room", room != nullptr ? std::optional(narrow(room->frame.in(wide(point)))) : std::nullopt);
    json.field("center", report.center ? std::optional(to_center_frame(point, block, *report.center)) : std::nullopt);
    json.field("map", to_center_frame(point, block, LandblockId())).end_object();
}

void write_surface_fields(JsonWriter& json, const Surface& surface) {
    json.field("distance", surface.distance).field("point", surface.point).field("normal", surface.normal);
    json.field("walkable", surface.is_walkable()).field("invisible", surface.invisible);
    json.field("obstacle", surface.obstacle);
}

void write_surroundings(JsonWriter& json, const PlaceReport& report, EntityIds& entities, PlacesToGo& to_go) {
    const NearbySurfaces& around = report.check.surroundings;
    const auto write_fields = [&](const Surface& surface) { write_surface_fields(json, surface); };
    json.objects("below", around.below, write_fields).objects("above", around.above, write_fields);
    json.field("radius", report.radius).objects("nearby", around.nearby, [&](const Surface& surface) {
        const Object& object = *surface.object;
        json.field("kind", object.kind).field("model", object.model_id).field("shape_source", object.source);
        json.field("part", surface.obstacle.shape->index).field("entity", guid(entities.of(object).value_or(0)));
        json.field("listed", surface.is_tested_from(report.cell.id))
            .field("teleloc", teleloc(to_go(object.position())));
        write_fields(surface);
    });
    json.object_if(around.nearest_wall.has_value(), "nearest_wall", [&] { write_fields(*around.nearest_wall); });
}

void write_cell_kind(JsonWriter& json, const CellRef& cell) {
    json.field("restriction", cell.is_present() ? guid(cell.restriction()) : std::nullopt);
    const Room* room = cell.room;
    json.object_if(room != nullptr, "room", [&] {
        json.field("environment", room->shape->environment).field("cell_struct", room->shape->cell_struct);
        json.field("frame", room->frame.frame()).field("seen_outside", room->seen_outside);
        json.field("leftover", room->leftover).field("visible_cells", room->visible_cells);
    });
    json.object_if(cell.is_present() && room == nullptr, "landcell", [&] {
        const Terrain& terrain = *cell.block->terrain;
        json.field("water", terrain.water(cell.id)).field("landblock_water", terrain.water());
        json.field("building", cell.building() != nullptr ? cell.building()->object.model_id : RecordId());
    });
}

void write_portals(JsonWriter& json, const CellRef& cell, const Vec3& point) {
    json.key("portals").begin_array();
    if (cell.room != nullptr) {
        for (const RoomPortal& portal : cell.room->portals) {
            json.begin_object().field("other_cell", portal.is_exit() ? CellId() : portal.other_cell);
            json.field("polygon", portal.polygon).field("distance", -portal.beyond(cell.room->frame.in(wide(point))));
            json.end_object();
        }
    } else if (cell.is_present() && cell.building() != nullptr) {
        for (const BuildingPortal& portal : cell.building()->portals) {
            json.begin_object().field("other_cell", portal.other_cell);
            json.field("polygon", std::nullopt).field("distance", std::nullopt).end_object();
        }
    }
    json.end_array();
}

}  // namespace

void write_check_fields(JsonWriter& json, const PastedPlace& place, const AtAnswer& check) {
    const Position& position = check.position();
    json.field("cell", check.held ? position.cell : CellId()).field("position", position.frame.origin);
    json.field("rotation", position.frame.rotation).field("teleloc", teleloc(position));
    json.field("stated_cell", place.cell_stated ? check.given.cell : CellId());
    json.field("stated_cell_wrong", place.cell_stated && check.cell_is_wrong()).field("client_cell", check.client_cell);
    json.field("notes", place.notes).field("off_floor", check.off_floor);
    json.object_if(check.player.has_value(), "player", [&] { write_player_fields(json, *check.player); });
}

void write_place_fields(JsonWriter& json, const PlaceReport& report, EntityIds& entities, PlacesToGo& to_go) {
    write_check_fields(json, report.place, report.check);
    if (report.spawn) json.field("spawn", report.spawn);
    write_frames(json, report);
    json.field("stands_on", report.check.support);
    write_surroundings(json, report, entities, to_go);
    write_cell_kind(json, report.cell);
    json.objects("objects", report.objects, [&](const Object* object) {
        write_object_fields(json, *object);
        json.field("entity", guid(entities.of(*object).value_or(0)));
    });
    write_portals(json, report.cell, report.check.position().frame.origin);
}

}  // namespace datscope::tools
