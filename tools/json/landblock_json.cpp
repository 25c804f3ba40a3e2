#include "tools/json/landblock_json.hpp"

#include "datscope/physics/place_text.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/json/record_json.hpp"
#include "tools/json/world_json.hpp"

namespace datscope::tools {
namespace {

void write_terrain(JsonWriter& json, const LandblockStructure& block, const Selection& selection) {
    json.field("water", block.terrain ? std::optional(block.terrain->water()) : std::nullopt);
    json.key("terrain").begin_array();
    for (std::uint16_t number = 1; block.terrain && number <= CellId::landcells_per_block; ++number) {
        const CellId cell(block.id, number);
        if (!selection.includes(cell)) continue;
        json.begin_object().field("cell", cell).field("water", block.terrain->water(cell));
        json.field("triangles", std::array{block.terrain->triangle(cell, 0), block.terrain->triangle(cell, 1)});
        json.field("restriction_object", guid(block.landcells[number - 1U].restriction)).end_object();
    }
    json.end_array();
}

void write_rooms(JsonWriter& json, const LandblockStructure& block, const Selection& selection, PlacesToGo& to_go) {
    json.key("envcells").begin_array();
    for (const Room& room : block.rooms) {
        if (!selection.includes(room.id)) continue;
        json.begin_object()
            .field("cell", room.id)
            .field("environment", room.shape->environment)
            .field("cell_struct", room.shape->cell_struct)
            .field("frame", room.frame.frame())
            .field("seen_outside", room.seen_outside)
            .field("restriction_object", guid(room.restriction))
            .objects("portals", room.portals, [&](const RoomPortal& portal) { write_portal_fields(json, portal); })
            .field("visible_cells", room.visible_cells);
        if (room.leftover) json.field("leftover", true);
        json.field("teleloc", teleloc(to_go(middle_of_floor(room)))).end_object();
    }
    json.end_array();
}

void write_dropped(JsonWriter& json, const LandblockObjects& block, const Selection& selection, PlacesToGo& to_go) {
    json.key("not_created").begin_array();
    for (const DroppedObject& dropped : block.dropped) {
        if (!selection.includes(dropped)) continue;
        json.begin_object()
            .field("kind", dropped.kind)
            .field("index", dropped.index)
            .field("model", dropped.model_id)
            .field("cell", dropped.cell)
            .field("frame", dropped.frame)
            .field("reason", dropped.reason)
            .field("teleloc", teleloc(to_go(block.structure->id, dropped)));
        if (dropped.kind == ObjectKind::server) json.field("guid", Hex{dropped.index});
        json.end_object();
    }
    json.end_array();
}

void write_rejected(JsonWriter& json, const World& world, const LandblockStructure& block, const Selection& selection,
                    PlacesToGo& to_go) {
    json.key("rejected_scenery").begin_array();
    for_each_scenery_candidate(world, block, [&](const SceneryCandidate& candidate) {
        const RecordId model = candidate.description->model;
        const auto& [cell, frame] = candidate.position;
        if (candidate.rejected_by && selection.includes(cell) && selection.includes_model(model)) {
            json.begin_object()
                .field("vertex", std::array{candidate.column, candidate.row})
                .field("scene", candidate.scene)
                .field("index", candidate.index)
                .field("model", model)
                .field("test", candidate.rejected_by)
                .field("cell", cell)
                .field("origin", frame.origin)
                .field("teleloc", teleloc(to_go(position_of(block.id, cell, frame))))
                .end_object();
        }
        return true;
    });
    json.end_array();
}

void write_geometry(JsonWriter& json, const UsedGeometry& used) {
    json.objects("gfxobjs", used.gfxobjs, [&](const auto& mesh) {
        json.field("id", mesh.first).field("root_sphere", mesh.second->root_sphere());
        json.field<FaceSet>("polygons", *mesh.second);
    });
    json.objects("cell_structs", used.room_shapes,
                 [&](const auto& shape) { write_room_shape_fields(json, *shape.second); });
}

}  // namespace

void write_room_shape_fields(JsonWriter& json, const RoomShape& shape) {
    json.field("environment", shape.environment).field("cell_struct", shape.cell_struct);
    json.field("root_sphere", shape.physics.root_sphere()).field<FaceSet>("polygons", shape.physics);
    json.key("portal_polygons").begin_array();
    for (const std::uint16_t id : shape.portal_polygons) write_face(json, shape.drawn, *shape.drawn.find(id));
    json.end_array().field("volume", shape.volume);
}

void write_landblock(JsonWriter& json, const World& world, const LandblockObjects& block, const Selection& selection,
                     const DumpContents& contents) {
    const LandblockStructure& structure = *block.structure;
    PlacesToGo to_go(world);
    json.begin_object().field("schema", "datscope.landblock/1").field("landblock", structure.id);
    write_terrain(json, structure, selection);
    json.key("objects").begin_array();
    for (const Object& object : block.objects) {
        if (!selection.includes(object)) continue;
        write_object_fields(json.begin_object(), object);
        json.field("teleloc", teleloc(to_go(object.position()))).end_object();
    }
    json.end_array();
    write_dropped(json, block, selection, to_go);
    if (contents.rejected) write_rejected(json, world, structure, selection, to_go);
    write_rooms(json, structure, selection, to_go);
    if (contents.geometry) write_geometry(json, used_geometry(block, selection));
    json.end_object().end_line();
}

}  // namespace datscope::tools
