#include "libphysics/world/spawning.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "datscope/dat/parse.hpp"
#include "libphysics/world/cell_search.hpp"

namespace datscope {
namespace {

std::uint32_t guid_of(const Spawn& spawn) {
    return spawn.row->guid;
}

SpawnWay way_of_children(const Weenie& parent) {
    if (parent.generator == Generator::none) return SpawnWay::linked;
    return parent.generator == Generator::certain ? SpawnWay::generated : SpawnWay::conditional;
}

/// A zero one is the identity.
Quat unit_rotation(const Quat& turn) {
    const double length = length_of(turn);
    if (length == 0) return {};
    const auto scaled = [&](float part) { return static_cast<float>(part / length); };
    return {scaled(turn.w), scaled(turn.x), scaled(turn.y), scaled(turn.z)};
}

/// ACE's own repair, AdjustDungeonCells. Null outside a dungeon, or if none holds the origin.
const Room* dungeon_room_holding(const LandblockStructure& block, const Vec3& origin) {
    if (!block.buildings.empty() || !block.dropped_buildings.empty()) return nullptr;
    for (const Room& room : block.rooms) {
        if (std::uint32_t{room.id.low_word()} - CellId::first_room >= block.counted_rooms.value_or(0)) break;
        if (room.holds(wide(origin))) return &room;
    }
    return nullptr;
}

/// A dungeon's rooms lie all over its neighbours, so this reads one record where it could build them all.
bool may_end_outdoors(const World& world, const InstanceRow& row) {
    if (!row.cell.is_indoor()) return true;
    const Result<EnvCell> room = load<EnvCell>(world.dats(), row.cell.record());
    return room && (room->flags & EnvCell::seen_outside) != 0;
}

}  // namespace

double length_of(const Quat& rotation) {
    const DVec3 axis(rotation.x, rotation.y, rotation.z);
    return std::sqrt(double{rotation.w} * rotation.w + glm::dot(axis, axis));
}

Position stated_position(const InstanceRow& row) {
    const Quat rotation = unit_rotation(row.frame.rotation);
    const bool is_outdoors = row.cell.is_landcell() || row.cell.low_word() == 0;
    const auto under = is_outdoors ? normalise_outdoors(row.cell.landblock(), row.frame.origin) : std::nullopt;
    return under ? Position{under->cell, {under->point, rotation}} : Position{row.cell, {row.frame.origin, rotation}};
}

DVec3 spawn_test_point(const Model* model, float scale, const Frame& frame) {
    const bool has_spheres = model != nullptr && !model->spheres().empty();
    return Transform(frame).out(has_spheres ? wide(model->spheres().front().center) * double{scale}
                                            : wide(Mover().foot.center));
}

void find_model_and_cell(CellLocator& cells, Spawn& spawn) {
    const Weenie& weenie = *spawn.weenie;
    const bool names_model = weenie.setup && model_record(weenie.setup) == weenie.setup;
    const Model* model = names_model ? cells.world().model(weenie.setup) : nullptr;
    spawn.unusable_model = model != nullptr ? model->dropped
                           : names_model    ? DropReason::missing_model
                                            : DropReason::not_a_model;
    if (!spawn.unusable_model && !(weenie.scale > 0 && weenie.scale <= max_weenie_scale))
        spawn.unusable_model = DropReason::over_limit;
    if (spawn.unusable_model) return;
    spawn.model = model;

    Position given = stated_position(*spawn.row);
    if (const Room* room = dungeon_room_holding(cells.structure(given.cell.landblock()), given.frame.origin))
        given.cell = room->id;
    spawn.position = settle_cell(cells, given, spawn_test_point(model, weenie.scale, given.frame));
    spawn.lacks_cell = !spawn.position;
}

std::vector<Spawn> spawns_of(const Population& population, LandblockId block, CellLocator* cells) {
    std::vector<Spawn> spawns;
    spawns.reserve(population.instances_in(block).size());
    for (const InstanceRow& row : population.instances_in(block)) spawns.push_back({&row, population.weenie(row.wcid)});

    std::vector<const Spawn*> parents;
    const auto offer = [&](Spawn& spawn, SpawnWay way) {
        if (spawn.way && *spawn.way <= way) return;
        if (!spawn.way && spawn.weenie != nullptr && cells != nullptr) find_model_and_cell(*cells, spawn);
        spawn.way = way;
        if (way <= SpawnWay::linked && spawn.is_made()) parents.push_back(&spawn);
    };
    for (Spawn& spawn : spawns) {
        if (!spawn.row->is_link_child) offer(spawn, SpawnWay::direct);
    }
    while (!parents.empty()) {
        const Spawn& parent = *parents.back();
        parents.pop_back();
        for (const LinkRow& link : population.links_from(parent.row->guid)) {
            const auto child = std::ranges::lower_bound(spawns, link.child, {}, guid_of);
            if (child != spawns.end() && guid_of(*child) == link.child) offer(*child, way_of_children(*parent.weenie));
        }
    }
    return spawns;
}

Object make_spawned_object(const World& world, const Spawn& spawn) {
    const Weenie& weenie = *spawn.weenie;
    const Model& model = *spawn.model;
    std::uint32_t state = weenie.state;
    // Quirk: ACE trusts the Setup's flag, where the client asks the parts of a DAT object.
    if (model.setup && (model.setup->flags & Setup::claims_physics_bsp) != 0) state |= physics_state::has_physics_bsp;

    Object object =
        make_server_object(model, *spawn.position, weenie.scale, state, &world.rest_pose(model, weenie.pose));
    object.index = spawn.row->guid;
    object.weenie = &weenie;
    return object;
}

void set_door(const World& world, Object& object, bool open) {
    if (object.is_open() != !open) return;
    PoseRequest pose = object.pose->request;
    swing_door(pose, object.state, open);
    object.pose = &world.rest_pose(*object.model, pose);
    object.extent = Object::everywhere;
    object.parts = make_server_object(*object.model, object.position(), object.scale, object.state, object.pose).parts;
}

std::vector<Spawn> spawns_standing_in(CellLocator& cells, LandblockId block) {
    const ServerSetting& server = cells.world().server();
    std::vector<LandblockId> sources{block};
    for (const InstanceRow* row : server.population->instances_over(block)) {
        if (row->cell.landblock() != sources.back() && may_end_outdoors(cells.world(), *row))
            sources.push_back(row->cell.landblock());
    }

    std::vector<Spawn> standing;
    for (const LandblockId source : sources) {
        for (const Spawn& spawn : spawns_of(*server.population, source, &cells)) {
            const bool is_due = spawn.weenie != nullptr && spawn.way && spawn.way != SpawnWay::conditional;
            if (!is_due || spawn.weenie->server_only || (spawn.weenie->traits.creature && !server.creatures)) continue;
            if ((spawn.position ? spawn.position->cell.landblock() : source) == block) standing.push_back(spawn);
        }
    }
    std::ranges::sort(standing, {}, guid_of);
    return standing;
}

std::string_view name_of(SpawnWay way) {
    constexpr std::array names{"direct", "linked", "generated", "conditional"};
    return names.at(static_cast<std::size_t>(way));
}

}  // namespace datscope
