#include "datscope/dat/references.hpp"

#include <algorithm>
#include <type_traits>

#include "datscope/dat/parse.hpp"
#include "libdat/references/presentation.hpp"

namespace datscope {
namespace {

void add_portal_record(RecordId id, Role role, References& found) {
    if (id) found.push_back({id, DatKind::portal, role});
}

void add_cell_record(RecordId id, Role role, References& found) {
    found.push_back({id, DatKind::cell, role});
}

/// Only EnvCells are stored, so any other cell number names no record.
void add_room(CellId cell, Role role, References& found) {
    if (cell.is_indoor()) add_cell_record(cell.record(), role, found);
}

/// As `add_room` for each. There can be hundreds, so the list grows once for them all.
void add_visible_cells(std::span<const CellId> cells, References& found) {
    found.resize(found.size() + cells.size());
    auto next = found.end() - std::ssize(cells);
    for (const CellId cell : cells) {
        if (cell.is_indoor()) *next++ = {cell.record(), DatKind::cell, Role::visible_cell};
    }
    found.erase(next, found.end());
}

void add_presentation(std::span<const RecordId> ids, References& found) {
    for (const RecordId id : ids) add_portal_record(id, Role::presentation, found);
}

void add_hooks(const Pose& pose, References& found) {
    for (const Hook& hook : pose.hooks) add_portal_record(hook.reference, Role::presentation, found);
}

void add_statics(std::span<const PlacedModel> objects, References& found) {
    for (const PlacedModel& object : objects) add_portal_record(model_record(object.model), Role::static_model, found);
}

void add_clips(std::span<const MotionData> motions, Role role, References& found) {
    for (const MotionData& motion : motions) {
        for (const MotionClip& clip : motion.clips) add_portal_record(clip.animation, role, found);
    }
}

}  // namespace

std::string_view name_of(Role role) {
    switch (role) {
        case Role::region: return "Region";
        case Role::scene: return "Scene";
        case Role::landblock: return "LandBlock";
        case Role::landblock_info: return "LandBlockInfo";
        case Role::static_model: return "static object's model";
        case Role::building_model: return "building's model";
        case Role::counted_cell: return "counted EnvCell";
        case Role::cell_behind_portal: return "EnvCell behind a portal";
        case Role::visible_cell: return "visible EnvCell";
        case Role::environment: return "Environment";
        case Role::part: return "part";
        case Role::default_animation: return "default Animation";
        case Role::scenery_model: return "scenery model";
        case Role::degrade_table: return "degrade record";
        case Role::first_degrade_level: return "first degrade level";
        case Role::cycle_animation: return "cycle's Animation";
        case Role::server_record: return "server object's Setup or MotionTable";
        case Role::presentation: break;
    }
    return "drawing or sound record";
}

void add_references(const GfxObj& record, Closure closure, References& found) {
    add_portal_record(record.degrade, Role::degrade_table, found);
    if (closure == Closure::everything) add_presentation(record.surfaces, found);
}

void add_references(const Setup& record, Closure closure, References& found) {
    for (const RecordId part : record.parts) add_portal_record(part, Role::part, found);
    add_portal_record(record.default_animation, Role::default_animation, found);
    if (closure == Closure::physics) return;
    add_presentation(std::array{record.default_script, record.default_motion_table, record.default_sound_table,
                                record.default_script_table},
                     found);
    for (const Placement& placement : record.placements) add_hooks(placement.pose, found);
}

void add_references(const Animation& record, Closure closure, References& found) {
    if (closure == Closure::physics) return;
    for (const Pose& pose : record.frames) add_hooks(pose, found);
}

void add_references(const Environment& /*record*/, Closure /*closure*/, References& /*found*/) {}

void add_references(const Scene& record, Closure closure, References& found) {
    for (const SceneObject& object : record.objects) {
        if (object.weenie && closure == Closure::physics) continue;
        add_portal_record(model_record(object.model), object.weenie ? Role::presentation : Role::scenery_model, found);
    }
}

void add_references(const DegradeTable& record, Closure closure, References& found) {
    if (record.levels.empty()) return;
    add_portal_record(record.levels.front().gfxobj, Role::first_degrade_level, found);
    if (closure == Closure::physics) return;
    for (const DegradeLevel& level : std::span(record.levels).subspan(1)) {
        add_portal_record(level.gfxobj, Role::presentation, found);
    }
}

void add_references(const MotionTable& record, Closure closure, References& found) {
    add_clips(record.cycles, Role::cycle_animation, found);
    if (closure == Closure::physics) return;
    add_clips(record.modifiers, Role::presentation, found);
    for (const MotionLink& link : record.links) add_clips(link.motions, Role::presentation, found);
}

void add_references(const LandBlockInfo& record, Closure /*closure*/, References& found) {
    add_statics(record.static_objects, found);
    for (const Building& building : record.buildings) {
        add_portal_record(model_record(building.model), Role::building_model, found);
        for (const BuildingPortal& portal : building.portals) {
            add_room(portal.other_cell, Role::cell_behind_portal, found);
            add_visible_cells(portal.visible_cells, found);
        }
    }
    constexpr std::uint32_t most_rooms = CellId::last_room - CellId::first_room + 1;
    const std::uint32_t first = LandblockId::of(record.id).record(CellId::first_room).value();
    for (std::uint32_t i = 0; i < std::min(record.cell_count, most_rooms); ++i) {
        add_cell_record(RecordId(first + i), Role::counted_cell, found);
    }
}

void add_references(const EnvCell& record, Closure closure, References& found) {
    add_portal_record(record.environment, Role::environment, found);
    add_statics(record.static_objects, found);
    for (const CellPortal& portal : record.portals) {
        if (!portal.is_exit()) add_room(portal.other_cell, Role::cell_behind_portal, found);
    }
    add_visible_cells(record.visible_cells, found);
    const LandblockId block = LandblockId::of(record.id);
    add_cell_record(block.terrain_record(), Role::landblock, found);
    add_cell_record(block.info_record(), Role::landblock_info, found);
    if (closure == Closure::everything) add_presentation(record.surfaces, found);
}

void add_references(const Region& record, Closure closure, References& found) {
    if (closure == Closure::everything) add_presentation(record.other_references, found);
}

void add_references(const LandBlock& record, const Region* region, References& found) {
    const LandblockId block = LandblockId::of(record.id);
    if (record.has_info) add_cell_record(block.info_record(), Role::landblock_info, found);
    add_portal_record(region_id, Role::region, found);
    if (region == nullptr) return;

    const auto first_scene = static_cast<std::ptrdiff_t>(found.size());
    for (int column = 0; column <= 8; ++column) {
        for (int row = 0; row <= 8; ++row) {
            const TerrainWord word = record.terrain[LandBlock::vertex_index(column, row)];
            const RecordId scene = region->scene_at(block, column, row, word);
            if (scene &&
                std::ranges::find(found.begin() + first_scene, found.end(), scene, &Reference::id) == found.end()) {
                add_portal_record(scene, Role::scene, found);
            }
        }
    }
}

bool has_references(DatKind dat, RecordId id, Closure closure) {
    if (is_motion_table(dat, id)) return true;
    switch (type_of(dat, id)) {
        case RecordType::environment:
        case RecordType::iteration: return false;
        case RecordType::animation:
        case RecordType::region: return closure == Closure::everything;
        case RecordType::other:
            return closure == Closure::everything && dat == DatKind::portal && is_presentation_record(id);
        default: return true;
    }
}

Result<References> references_of(DatKind dat, RecordId id, ByteView bytes, Closure closure, const Region* region) {
    if (!has_references(dat, id, closure)) return References();
    References found;
    if (is_motion_table(dat, id)) {
        const Result<MotionTable> table = parse_motion_table(id, bytes);
        if (!table) return failure(table.error());
        add_references(*table, closure, found);
        return found;
    }
    if (type_of(dat, id) == RecordType::other) return presentation_references(id, bytes);

    const Result<AnyRecord> parsed = parse_any(dat, id, bytes);
    if (!parsed) return failure(parsed.error());
    std::visit(
        [&]<class Record>(const Record& record) {
            if constexpr (std::is_same_v<Record, LandBlock>) {
                add_references(record, region, found);
            } else {
                add_references(record, closure, found);
            }
        },
        *parsed);
    return found;
}

}  // namespace datscope
