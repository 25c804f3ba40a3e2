#include "libphysics/world/model_store.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "datscope/dat/parse.hpp"
#include "libdat/records/id_index.hpp"
#include "libdat/records/limits.hpp"
#include "libdat/references/retail_gaps.hpp"
#include "libphysics/geometry/bounds.hpp"
#include "libphysics/world/record_faults.hpp"

namespace datscope {
namespace {

bool is_a(RecordType type, RecordId id) {
    return type_of(DatKind::portal, id) == type;
}

std::optional<Box> box_around_drawn(const GfxObj& record) {
    std::optional<Box> box;
    const IdIndex index(record.vertices);
    for (const std::uint16_t id : record.drawing_polygons.corners) {
        const std::optional<std::uint32_t> position = index.position_of(id);
        if (!position) continue;
        const Vec3& corner = record.vertices[*position].position;
        if (!box) box = Box{corner, corner};
        extend(*box, corner);
    }
    return box;
}

PartMesh make_part_mesh(const GfxObj& record) {
    PartMesh mesh{record.id,
                  std::nullopt,
                  record.drawing_bsp.root_sphere,
                  box_around(record.vertices),
                  box_around_drawn(record),
                  record.degrade};
    if ((record.flags & GfxObj::has_physics) != 0) {
        mesh.physics = make_collision_mesh(record.vertices, record.physics_polygons, record.physics_bsp);
        mesh.sphere = mesh.physics->root_sphere();
    }
    return mesh;
}

void judge_parts(Model& model) {
    for (const ModelPart& part : model.parts) {
        if (part.mesh == nullptr) model.dropped = DropReason::missing_part;
        if (part.mesh != nullptr && part.mesh->physics) model.has_physics_bsp = true;
    }
    if (model.parts.empty()) model.dropped = DropReason::no_parts;
}

}  // namespace

template <class Record>
bool ModelStore::read_into(Record& record, RecordId id, Bytes& buffer) {
    const Result<std::optional<Entry>> entry = dats_.portal.find(id);
    if (!entry) problems_.report(entry.error());
    if (!entry || !*entry) return false;
    ++records_parsed_;
    return read_reporting_faults(dats_, problems_, **entry, buffer, record);
}

template <class Record>
std::optional<Record> ModelStore::read(RecordId id) {
    Record record;
    Bytes buffer;
    if (!read_into(record, id, buffer)) return std::nullopt;
    return record;
}

bool ModelStore::within_limit(RecordId id, std::size_t count, const char* what) {
    if (count <= max_record_items) return true;
    problems_.report({Cause::over_limit,
                      fmt::format("it has {} {}, and the limit is {}; it is not used", count, what, max_record_items),
                      DatKind::portal, id});
    return false;
}

const PartMesh* ModelStore::part_mesh(RecordId id) {
    if (!is_a(RecordType::gfxobj, id)) return nullptr;
    return part_meshes_.get(id, [&]() -> std::optional<PartMesh> {
        if (!read_into(latest_gfxobj_, id, latest_gfxobj_bytes_)) return std::nullopt;
        return make_part_mesh(latest_gfxobj_);
    });
}

ModelPart ModelStore::prepare_part(RecordId named, RecordId owner) {
    ModelPart part{named, part_mesh(named)};
    if (part.mesh == nullptr) {
        std::optional<Problem> absence =
            named ? absence_of(dats_, DatKind::portal, owner, "the part", DatKind::portal, named) : std::nullopt;
        if (absence && is_known_retail_gap(owner, named)) {
            absence->severity = Severity::note;
            problems_.report(*absence);
        } else if (absence) {
            report_unswept(*absence);
        }
        return part;
    }

    const RecordId table_id = part.mesh->degrade;
    const DegradeTable* table = is_a(RecordType::degrade_table, table_id)
                                    ? degrade_tables_.get(table_id, [&] { return read<DegradeTable>(table_id); })
                                    : nullptr;
    if (table != nullptr && !table->levels.empty()) {
        const DegradeLevel& nearest = table->levels.front();
        part.mesh = part_mesh(nearest.gfxobj);
        part.billboard = nearest.mode != 1;
        part.never_drawn = nearest.max_distance == 0;
        part.editor_marker = part.never_drawn && std::ranges::any_of(table->levels, [](const DegradeLevel& level) {
                                 return !level.gfxobj;
                             });
        if (part.mesh == nullptr) {
            const auto absence = absence_of(dats_, DatKind::portal, table_id, "the first level's GfxObj",
                                            DatKind::portal, nearest.gfxobj);
            if (absence) problems_.report(*absence);
        }
    }
    if (part.mesh != nullptr && !part.mesh->drawn_box) part.never_drawn = true;
    return part;
}

void ModelStore::pose_parts(Model& model) {
    const RecordId animation_id = model.setup->default_animation;
    const auto first_frame = [&]() -> std::optional<std::vector<Frame>> {
        std::optional<Animation> animation = read<Animation>(animation_id);
        if (!animation || animation->frames.empty()) return std::nullopt;
        return std::move(animation->frames.front().part_frames);
    };
    const std::vector<Frame>* frames =
        is_a(RecordType::animation, animation_id) ? first_frames_.get(animation_id, first_frame) : nullptr;

    if (frames != nullptr) {
        model.pose_source = PoseSource::default_animation;
    } else if (const Pose* resting = model.setup->placement(Placement::resting_key)) {
        model.pose_source = PoseSource::resting_placement;
        frames = &resting->part_frames;
    } else if (const Pose* usual = model.setup->placement(Placement::default_key)) {
        model.pose_source = PoseSource::default_placement;
        frames = &usual->part_frames;
    } else {
        model.pose_source = PoseSource::unposed;
        return;
    }
    for (std::size_t i = 0; i < std::min(frames->size(), model.parts.size()); ++i) model.parts[i].pose = (*frames)[i];
}

std::optional<Model> ModelStore::prepare_gfxobj(RecordId id) {
    const PartMesh* own = part_mesh(id);
    if (own == nullptr) return std::nullopt;
    // Quirk: the sorting sphere is the GfxObj's own, even where a degrade table replaces the part.
    Model model{id, std::nullopt, {prepare_part(id, id)}, own->sphere.value_or(Sphere{})};
    model.parts.front().pose = Frame{};
    judge_parts(model);
    return model;
}

std::optional<Model> ModelStore::prepare_setup(RecordId id) {
    Model model{id, read<Setup>(id)};
    if (!model.setup) return std::nullopt;
    const Setup& setup = *model.setup;
    if (!within_limit(id, setup.parts.size(), "parts") || !within_limit(id, setup.cylspheres.size(), "cylspheres") ||
        !within_limit(id, setup.spheres.size(), "spheres")) {
        model.dropped = DropReason::over_limit;
        return model;
    }

    model.sorting_sphere = setup.sorting_sphere;
    model.parts.reserve(setup.parts.size());
    for (const RecordId part : setup.parts) model.parts.push_back(prepare_part(part, id));
    for (std::size_t i = 0; i < setup.scales.size(); ++i) model.parts[i].default_scale = setup.scales[i];
    pose_parts(model);
    judge_parts(model);
    return model;
}

const Model* ModelStore::model(RecordId id) {
    id = model_record(id);
    if (is_a(RecordType::setup, id)) return setup_models_.get(id, [&] { return prepare_setup(id); });
    if (is_a(RecordType::gfxobj, id)) return gfxobj_models_.get(id, [&] { return prepare_gfxobj(id); });
    return nullptr;
}

const ModelOutline* ModelStore::outline(RecordId id) {
    id = model_record(id);
    const bool is_setup = is_a(RecordType::setup, id);
    if (!is_setup && !is_a(RecordType::gfxobj, id)) return nullptr;
    return (is_setup ? setup_outlines_ : gfxobj_outlines_).get(id, [&] {
        const Model* whole = model(id);
        return whole != nullptr ? std::optional(outline_of(*whole)) : std::nullopt;
    });
}

const RoomShape* ModelStore::room_shape(RecordId environment, std::uint32_t cell_struct) {
    using Shapes = std::map<std::uint32_t, RoomShape>;
    if (!is_a(RecordType::environment, environment)) return nullptr;
    const Shapes* shapes = environments_.get(environment, [&]() -> std::optional<Shapes> {
        const std::optional<Environment> record = read<Environment>(environment);
        if (!record) return std::nullopt;
        Shapes prepared;
        for (const CellStruct& room : record->cell_structs)
            prepared.emplace(room.id, make_room_shape(environment, room));
        return prepared;
    });
    if (shapes == nullptr) return nullptr;
    const auto found = shapes->find(cell_struct);
    return found == shapes->end() ? nullptr : &found->second;
}

const Scene* ModelStore::scene(RecordId id) {
    if (!is_a(RecordType::scene, id)) return nullptr;
    return scenes_.get(id, [&] {
        std::optional<Scene> record = read<Scene>(id);
        if (record && !within_limit(id, record->objects.size(), "objects")) record.reset();
        return record;
    });
}

std::optional<MotionTable> ModelStore::read_motion_table(RecordId id) {
    return is_motion_table(DatKind::portal, id) ? read<MotionTable>(id) : std::nullopt;
}

std::optional<Animation> ModelStore::read_animation(RecordId id) {
    return is_a(RecordType::animation, id) ? read<Animation>(id) : std::nullopt;
}

bool ModelStore::is_like_retail() {
    std::call_once(compared_with_retail_, [&] { looks_like_retail_ = looks_like_retail(dats_); });
    return looks_like_retail_;
}

void ModelStore::report_unswept(Problem problem) {
    problems_.report(is_like_retail() ? as_news_about_retail(std::move(problem)) : std::move(problem));
}

const Region* ModelStore::region() {
    return regions_.get(region_id, [&] { return read<Region>(region_id); });
}

std::string_view name_of(PoseSource source) {
    constexpr std::array<std::string_view, 5> names{"identity", "default_animation", "resting_placement",
                                                    "default_placement", "unposed"};
    return names[static_cast<std::size_t>(source)];
}

std::string_view describe(DropReason reason) {
    switch (reason) {
        case DropReason::not_a_model: return "its id is no GfxObj's or Setup's";
        case DropReason::missing_model: return "its model is absent or unreadable";
        case DropReason::no_parts: return "its Setup has no parts";
        case DropReason::missing_part: return "a part of its Setup is absent or unreadable";
        case DropReason::outside_landblock: return "its origin is outside its landblock";
        case DropReason::missing_terrain: return "its landblock has no terrain";
        case DropReason::over_limit: return "its model is past one of datscope's limits";
        case DropReason::no_cell: return "no cell holds it";
        case DropReason::not_finite: break;
    }
    return "its frame is not finite";
}

std::string_view name_of(DropReason reason) {
    constexpr std::array<std::string_view, 9> names{"not_a_model",  "missing_model",     "no_parts",
                                                    "missing_part", "outside_landblock", "missing_terrain",
                                                    "over_limit",   "not_finite",        "no_cell"};
    return names[static_cast<std::size_t>(reason)];
}

}  // namespace datscope
