// datdump ID...
#include "datscope/physics/place_text.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/cli/record_lookup.hpp"
#include "tools/datdump/dump.hpp"
#include "tools/json/record_json.hpp"
#include "tools/json/world_json.hpp"
#include "tools/openac/entity_text.hpp"

namespace datscope::tools {
namespace {

/// What an object of this model is, standing unturned at the origin.
void write_model(JsonWriter& json, const Model& model) {
    json.field("shape_source", shape_source(model, ObjectKind::static_object, model.has_physics_bsp));
    json.field("shapes", model.dropped ? std::vector<Shape>()
                                       : shapes_of(make_object(model, model.id, ObjectKind::static_object, {})));
    json.field("not_created", model.dropped).field("pose_source", model.pose_source);
    json.objects("posed_parts", model.parts, [&](const ModelPart& part) {
        json.field("gfxobj", part.mesh != nullptr ? part.mesh->id : RecordId())
            .field("has_physics_bsp", part.mesh != nullptr && part.mesh->physics)
            .field("frame", part.pose)
            .field("scale", part.default_scale)
            .field("billboard", part.billboard)
            .field("never_drawn", part.never_drawn);
    });
}

/// The keys that follow a record's stored values.
struct DerivedFields {
    JsonWriter& json;
    const World& world;

    void operator()(const GfxObj& record) const {
        json.field<FaceSet>("polygons", make_faces(record.vertices, record.physics_polygons));
        if (const Model* model = world.model(record.id)) write_model(json, *model);
    }
    void operator()(const Setup& record) const {
        if (const Model* model = world.model(record.id)) write_model(json, *model);
    }
    void operator()(const Environment& record) const {
        json.objects("structures", record.cell_structs,
                     [&](const CellStruct& room) { write_room_shape_fields(json, make_room_shape(record.id, room)); });
    }
    void operator()(const EnvCell& record) const {
        const auto block = world.structure(LandblockId::of(record.id));
        const Room* room = block->room(CellId(record.id.value()));
        json.object_if(room != nullptr, "structure", [&] { write_room_shape_fields(json, *room->shape); });
        if (room != nullptr)
            json.field("leftover", room->leftover).field("teleloc", teleloc(PlacesToGo(world)(middle_of_floor(*room))));
    }
    void operator()(const LandBlock& record) const {
        const Region* region = world.region();
        if (region == nullptr) return static_cast<void>(json.key("heights").null());
        json.key("heights").begin_array();
        for (const std::uint8_t index : record.height_indices) json.value(region->height_table[index]);
        json.end_array();
    }
    void operator()(const RecordBase& /*explains_itself*/) const {}
};

struct Wanted {
    FoundRecord record;
    std::optional<FoundEntity> entity;
};

Wanted require_wanted(Context& context, const std::string& text, std::optional<DatKind> dat) {
    Wanted wanted;
    if (is_entity_text(text)) wanted.entity = context.entity(text);
    wanted.record = wanted.entity
                        ? require_record(context, to_string(wanted.entity->object->model->id), DatKind::portal)
                        : require_record(context, text, dat);
    const auto& [file, entry] = wanted.record;
    if (!has_parser(file, entry.id)) {
        refuse(to_string(entry.id) + " is of the type " + std::string(type_name(file, entry.id)) +
               ", which has no part in collision; datls --extract gives its bytes");
    }
    return wanted;
}

}  // namespace

void dump_ids(Context& context, const std::vector<std::string>& ids, std::optional<DatKind> dat, bool summary) {
    std::vector<Wanted> all;
    all.reserve(ids.size());
    for (const std::string& text : ids) all.push_back(require_wanted(context, text, dat));

    const World& world = context.world();
    Bytes buffer;
    for (const auto& [found, entity] : all) {
        const Result<ByteView> bytes = world.dats().file(found.dat).read(found.entry, buffer);
        const std::optional<ParsedRecord> record = parse_reporting_damage(world, found.dat, found.entry.id, bytes);
        if (!record) continue;
        if (summary) {
            context.out().write((entity ? object_summary(world, *entity->object) : "") +
                                record_summary(world, *record));
            continue;
        }
        JsonWriter json;
        write_record_fields(json.begin_object(), *record);
        std::visit(DerivedFields{json, world}, *record);
        if (entity)
            json.field("object", *entity->object)
                .field("teleloc", teleloc(PlacesToGo(world)(entity->object->position())));
        context.out().write_json(json.end_object().end_line().text());
    }
}

}  // namespace datscope::tools
