// datdump -o X.html, -o X.glb
#include <fmt/core.h>

#include "datscope/dat/id_text.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/record_lookup.hpp"
#include "tools/datdump/dump.hpp"
#include "tools/openac/entity_text.hpp"
#include "tools/scene/world_scene.hpp"

namespace datscope::tools {
namespace {

void add_record(WorldScene& scene, const FoundRecord& found) {
    const RecordId id = found.entry.id;
    const RecordType type = type_of(found.dat, id);
    if (type == RecordType::envcell) {
        scene.add_selection({{LandblockId::of(id)}, {CellId(id.value())}});
    } else if (type == RecordType::landblock || type == RecordType::landblockinfo) {
        scene.add_landblock(LandblockId::of(id));
    } else if (type != RecordType::gfxobj && type != RecordType::setup) {
        refuse(fmt::format("{} is of the type {}; a scene shows a GfxObj, a Setup, a cell or a landblock",
                           to_string(id), type_name(found.dat, id)));
    } else if (const Model* model = scene.world().model(id); model == nullptr || model->dropped) {
        refuse(fmt::format("the client makes no object of {} ({}), so there is nothing to show; datdump {} tells more",
                           to_string(id), name_of(model != nullptr ? *model->dropped : DropReason::missing_model),
                           to_string(id)));
    } else {
        scene.add_model(*model);
    }
}

/// A landcell has no record. Where a portal record has the same id, that is meant unless --dat says otherwise.
std::optional<CellId> landcell_named(const World& world, const std::string& text, std::optional<DatKind> dat) {
    const auto is_landcell = [&](std::uint32_t id) {
        return CellId(id).is_landcell() && world.structure(CellId(id).landblock())->terrain.has_value();
    };
    const Result<std::uint32_t> id = parse_id(text, is_landcell);
    if (!id || dat == DatKind::portal || !is_landcell(*id)) return std::nullopt;
    if (!dat && require(world.dats().portal.find(RecordId(*id)))) return std::nullopt;
    return CellId(*id);
}

}  // namespace

void add_to_scene(Context& context, WorldScene& scene, const std::string& id, std::optional<DatKind> dat) {
    if (is_entity_text(id)) {
        const FoundEntity entity = context.entity(id);
        scene.add_landblock(entity.object->landblock());
        const ItemIndex item = scene.add_object(*entity.object);
        scene.add_note({.group = "Asked for", .title = id, .teleloc = scene.item(item).teleloc, .subject = item});
        scene.open_at_last_note();
    } else if (const std::optional<CellId> cell = landcell_named(context.world(), id, dat)) {
        scene.add_selection({{cell->landblock()}, {*cell}});
    } else {
        add_record(scene, require_record(context, id, dat));
    }
}

}  // namespace datscope::tools
