#include "datscope/physics/world.hpp"

#include <mutex>

#include "datscope/dat/record_type.hpp"
#include "datscope/physics/population.hpp"
#include "libphysics/world/landblock_cache.hpp"
#include "libphysics/world/object_maker.hpp"
#include "libphysics/world/pose_store.hpp"
#include "libphysics/world/stages.hpp"

namespace datscope {
namespace {

/// For each of the three stages. A survey needs three columns of the map to build no structure twice.
constexpr std::size_t cache_bytes = std::size_t{48} << 20;

template <class T>
std::size_t bytes_in(const std::vector<T>& items) {
    constexpr std::size_t allocation_overhead = 16;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items can be pointers.
    return items.capacity() * sizeof(T) + allocation_overhead;
}

std::size_t bytes_in(const Object& object) {
    return bytes_in(object.parts) + bytes_in(object.cells);
}

// A stage's size counts the earlier stages that it keeps alive.

std::size_t structure_bytes(const LandblockStructure& block) {
    std::size_t bytes = sizeof(block) + bytes_in(block.rooms) + bytes_in(block.statics) + bytes_in(block.buildings);
    for (const Room& room : block.rooms)
        bytes += bytes_in(room.portals) + bytes_in(room.visible_cells) + bytes_in(room.statics);
    for (const PlacedBuilding& building : block.buildings)
        bytes += bytes_in(building.object) + bytes_in(building.portals);
    return bytes;
}

std::size_t objects_bytes(const LandblockObjects& block) {
    std::size_t bytes = structure_bytes(*block.structure) + bytes_in(block.objects) + bytes_in(block.dropped);
    for (const Object& object : block.objects) bytes += bytes_in(object);
    return bytes;
}

std::size_t lists_bytes(const LandblockLists& block) {
    std::size_t bytes = sizeof(LandblockStructure) + bytes_in(block.lists);
    for (const auto& list : block.lists) bytes += bytes_in(list);
    for (const auto& source : block.sources) bytes += objects_bytes(*source);
    return bytes;
}

}  // namespace

struct World::State {
    State(DatPair pair, ServerSetting setting) : dats(std::move(pair)), server(std::move(setting)) {}

    DatPair dats;
    ServerSetting server;
    ProblemSink problems;
    ModelStore models{dats, problems};
    PoseStore poses{models};
    LandblockCache<LandblockStructure> structures{cache_bytes, structure_bytes};
    LandblockCache<LandblockObjects> objects{cache_bytes, objects_bytes};
    LandblockCache<LandblockLists> lists{cache_bytes, lists_bytes};
    std::once_flag aside_made;
    std::unique_ptr<World> aside;
};

World::World(DatPair dats) : World(std::move(dats), {}) {}
World::World(DatPair dats, ServerSetting server)
    : state_(std::make_unique<State>(std::move(dats), std::move(server))) {}
World::~World() = default;

const DatPair& World::dats() const {
    return state_->dats;
}

const ServerSetting& World::server() const {
    return state_->server;
}

const Population* World::population() const {
    return state_->server.population.get();
}

ProblemSink& World::problems() const {
    return state_->problems;
}

void World::report_unswept(Problem problem) const {
    state_->models.report_unswept(std::move(problem));
}

bool World::looks_like_retail() const {
    return state_->models.is_like_retail();
}

const World& World::aside() const {
    std::call_once(state_->aside_made, [this] { state_->aside = std::make_unique<World>(state_->dats); });
    return *state_->aside;
}

Result<std::vector<LandblockId>> World::landblocks() const {
    std::vector<LandblockId> found;
    const Result<void> walked =
        dats().cell.for_each_entry(RecordId(0), RecordId(0xFFFFFFFF), [&found](const Entry& entry) {
            const LandblockId block = LandblockId::of(entry.id);
            if ((found.empty() || found.back() != block) && is_physics_record(type_of(DatKind::cell, entry.id))) {
                found.push_back(block);
            }
        });
    if (!walked) return failure(walked.error());
    return found;
}

std::shared_ptr<const LandblockStructure> World::structure(LandblockId id) const {
    return state_->structures.get(id, [&] { return build_structure(*this, id); });
}

std::shared_ptr<const LandblockObjects> World::objects(LandblockId id) const {
    return state_->objects.get(id, [&] { return build_objects(id); });
}

std::shared_ptr<const LandblockLists> World::lists(LandblockId id) const {
    return state_->lists.get(id, [&] { return build_lists(*this, id); });
}

LandblockObjects World::build_objects(LandblockId id) const {
    CellLocator cells(*this);
    return ObjectMaker(cells, ObjectDetail::kept).make(id);
}

const ModelOutline* outline_in(const World& world, RecordId model) {
    return world.state_->models.outline(model);
}

const Model* World::model(RecordId id) const {
    return state_->models.model(id);
}

const PartMesh* World::part_mesh(RecordId gfxobj) const {
    return state_->models.part_mesh(gfxobj);
}

const RoomShape* World::room_shape(RecordId environment, std::uint32_t cell_struct) const {
    return state_->models.room_shape(environment, cell_struct);
}

const Scene* World::scene(RecordId id) const {
    return state_->models.scene(id);
}

const Region* World::region() const {
    return state_->models.region();
}

const RestPose& World::rest_pose(const Model& model, const PoseRequest& request) const {
    return state_->poses.rest_pose(model, request);
}

std::uint64_t World::portal_records_parsed() const {
    return state_->models.records_parsed();
}

}  // namespace datscope
