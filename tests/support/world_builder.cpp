#include "tests/support/world_builder.hpp"

#include <algorithm>
#include <fstream>
#include <set>
#include <stdexcept>

#include "datscope/dat/writer.hpp"
#include "datscope/physics/geometry.hpp"
#include "tests/support/record_bytes.hpp"

namespace datscope::testing {
namespace {

constexpr std::uint16_t exact_match = 0x1, room_on_positive_side = 0x2, leads_outdoors = 0x4;
constexpr std::size_t terrain_type_count = 32, scene_type_count = 32;

template <class T>
T required(Result<T> result) {
    if (!result) throw std::invalid_argument(to_string(result.error()));
    return std::move(*result);
}

Vec3 mid_floor(const Extent& box) {
    return {(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2, box.min.z};
}

Extent relative_to(const Vec3& origin, const Extent& box) {
    return {narrow(wide(box.min) - wide(origin)), narrow(wide(box.max) - wide(origin))};
}

Vec3 lower(const Vec3& a, const Vec3& b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

Vec3 upper(const Vec3& a, const Vec3& b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

}  // namespace

Frame at(float x, float y, float z, float heading) {
    return {{x, y, z}, heading == 0 ? Quat() : turned_to_heading(Quat(), heading)};
}

WorldBuilder::WorldBuilder() {
    Region record{{region_id}, 1, 3, "Testland", {255, 255, 24, 8, 1, 200, 1000, 5}};
    for (std::size_t i = 0; i < record.height_table.size(); ++i) record.height_table[i] = 2 * static_cast<float>(i);
    record.parts_mask = Region::has_scene_types;
    record.terrain_types.assign(terrain_type_count, {"Ground", 0, {-1}});
    add(record);
}

template <class Record>
Record& WorldBuilder::add_next(Record record, std::uint32_t first_id) {
    record.id = RecordId(first_id + ids_given_[first_id]++);
    return add(record);
}

GfxObj& WorldBuilder::box(const Vec3& min, const Vec3& max) {
    return solid(box_outlines({min, max}));
}

GfxObj& WorldBuilder::solid(const std::vector<Outline>& sides) {
    return add_next(solid_gfxobj(sides), 0x01000001);
}

GfxObj& WorldBuilder::drawn_box(const Vec3& min, const Vec3& max) {
    GfxObj& record = box(min, max);
    record.flags = GfxObj::has_drawing;
    record.physics_polygons = {};
    record.physics_bsp = {};
    return record;
}

Setup& WorldBuilder::setup(const std::vector<RecordId>& parts, const std::vector<CylSphere>& cylspheres,
                           const std::vector<Sphere>& spheres) {
    Setup record;
    record.parts = parts;
    record.placements = {{Placement::default_key, {std::vector<Frame>(parts.size())}}};
    record.cylspheres = cylspheres;
    record.spheres = spheres;
    record.sorting_sphere.radius = 1;
    return add_next(record, player_setup_id.value() + 1);
}

Setup& WorldBuilder::player() {
    Setup record{{player_setup_id}};
    record.parts = {drawn_box({-0.3F, -0.2F, 0}, {0.3F, 0.2F, 1.8F}).id};
    record.placements = {{Placement::default_key, {{Frame()}}}};
    record.spheres = {{{0, 0, 0.475F}, 0.48F}, {{0, 0, 1.35F}, 0.48F}};
    record.height = 1.835F;
    record.radius = 0.68F;
    record.step_up_height = 0.6F;
    record.step_down_height = 1.5F;
    record.sorting_sphere = {{0, 0, 0.9F}, 1};
    return add(record);
}

DegradeTable& WorldBuilder::degrade(RecordId gfxobj, RecordId first) {
    DegradeTable& table =
        add_next(DegradeTable{{}, {{first, 1, 0, 50, 100}, {RecordId(), 1, 100, 200, 300}}}, 0x11000001);
    auto& owner = get<GfxObj>(gfxobj);
    owner.flags |= GfxObj::has_degrade;
    owner.degrade = table.id;
    return table;
}

Animation& WorldBuilder::animate(RecordId setup, const std::vector<Frame>& part_frames) {
    Animation record;
    record.part_count = static_cast<std::uint32_t>(part_frames.size());
    record.frames = {{part_frames}};
    Animation& added = add_next(record, 0x03000001);
    get<Setup>(setup).default_animation = added.id;
    return added;
}

LandBlock& WorldBuilder::landblock(LandblockId block) {
    const RecordId id = block.terrain_record();
    return records_.contains({DatKind::cell, id}) ? get<LandBlock>(id) : add(LandBlock{{id}});
}

LandBlock& WorldBuilder::land(LandblockId block, int height_index) {
    return land(block, [&](int, int) { return height_index; });
}

LandBlock& WorldBuilder::land(LandblockId block, const std::function<int(int, int)>& height_index) {
    LandBlock& record = landblock(block);
    for (int column = 0; column <= 8; ++column) {
        for (int row = 0; row <= 8; ++row) {
            record.height_indices[LandBlock::vertex_index(column, row)] =
                static_cast<std::uint8_t>(height_index(column, row));
        }
    }
    return record;
}

Scene& WorldBuilder::scenery(LandblockId block, int column, int row, const std::vector<SceneObject>& objects) {
    Region& tables = region();
    const std::size_t choice = tables.terrain_types.front().scene_types.size();
    if (choice == scene_type_count) throw std::invalid_argument("a terrain word cannot select so many Scenes");
    Scene& scene = add_next(Scene{{}, objects}, 0x12000001);
    for (TerrainType& type : tables.terrain_types) {
        type.scene_types.push_back(static_cast<std::int32_t>(tables.scene_types.size()));
    }
    tables.scene_types.push_back({-1, {scene.id}});
    TerrainWord& word = landblock(block).terrain.at(LandBlock::vertex_index(column, row));
    word.bits = static_cast<std::uint16_t>((word.bits & 0x7FFU) | choice << 11);
    return scene;
}

Scene& WorldBuilder::scenery(LandblockId block, const std::vector<SceneObject>& objects) {
    Scene& scene = scenery(block, 0, 0, objects);
    std::array<TerrainWord, 81>& words = landblock(block).terrain;
    for (TerrainWord& word : words) {
        word.bits = static_cast<std::uint16_t>((word.bits & 0x7FFU) | words.front().scene_type() << 11);
    }
    return scene;
}

LandBlockInfo& WorldBuilder::info(LandblockId block) {
    const RecordId id = block.info_record();
    if (records_.contains({DatKind::cell, id})) return get<LandBlockInfo>(id);
    landblock(block).has_info = true;
    return add(LandBlockInfo{{id}});
}

void WorldBuilder::place(LandblockId block, RecordId model, const Frame& frame) {
    info(block).static_objects.push_back({model, frame});
}

Building& WorldBuilder::building(LandblockId block, RecordId model, const Frame& frame,
                                 const std::vector<CellId>& rooms) {
    Building record{model, frame};
    for (const CellId room : rooms) {
        const std::vector<CellPortal>& portals = cell(room).portals;
        for (std::size_t i = 0; i < portals.size(); ++i) {
            if (portals[i].is_exit())
                record.portals.push_back({exact_match, room, static_cast<std::int16_t>(i), rooms});
        }
    }
    return info(block).buildings.emplace_back(record);
}

Building& WorldBuilder::house(const std::vector<CellId>& rooms) {
    Extent shell = plans_.at(rooms.at(0)).box;
    for (const CellId room : rooms) {
        shell = {lower(shell.min, plans_.at(room).box.min), upper(shell.max, plans_.at(room).box.max)};
    }
    const Vec3 origin = mid_floor(shell);
    std::vector<Extent> doorways;
    for (const CellId room : rooms) {
        for (const Extent& doorway : plans_.at(room).doorways) doorways.push_back(relative_to(origin, doorway));
    }
    const RecordId model = solid(box_outlines(relative_to(origin, shell), doorways)).id;
    return building(rooms.front().landblock(), model, {origin}, rooms);
}

void WorldBuilder::restrict_cell(CellId cell, std::uint32_t object) {
    if (cell.is_indoor()) {
        get<EnvCell>(cell.record()).flags |= EnvCell::has_restriction;
        get<EnvCell>(cell.record()).restriction_object = object;
        return;
    }
    std::optional<std::vector<Restriction>>& table = info(cell.landblock()).restrictions;
    if (!table) table.emplace();
    table->push_back({cell, object});
}

CellId WorldBuilder::room(LandblockId block, const Vec3& min, const Vec3& max) {
    const CellId id(block, static_cast<std::uint16_t>(CellId::first_room + info(block).cell_count++));
    plans_[id] = {{min, max}};
    EnvCell& record = add(EnvCell{{id.record()}});
    record.environment = add_next(Environment(), 0x0D000001).id;
    record.frame.origin = mid_floor({min, max});
    shape_room(id);
    return id;
}

void WorldBuilder::shape_room(CellId room) {
    const RoomPlan& plan = plans_.at(room);
    const Vec3 origin = mid_floor(plan.box);
    std::vector<Extent> doorways = plan.doorways;
    for (Extent& doorway : doorways) doorway = relative_to(origin, doorway);
    get<Environment>(cell(room).environment).cell_structs = {room_struct(relative_to(origin, plan.box), doorways)};
}

void WorldBuilder::open_doorway(CellId room, const Extent& doorway, CellPortal portal) {
    std::vector<Extent>& doorways = plans_.at(room).doorways;
    portal.flags |= exact_match | room_on_positive_side;
    portal.polygon = static_cast<std::uint16_t>(doorways.size());
    cell(room).portals.push_back(portal);
    doorways.push_back(doorway);
    shape_room(room);
}

void WorldBuilder::join(CellId first, CellId second) {
    const Extent a = plans_.at(first).box, b = plans_.at(second).box;
    const Extent doorway{upper(a.min, b.min), lower(a.max, b.max)};
    if (lower(doorway.min, doorway.max) != doorway.min) throw std::invalid_argument("the rooms do not touch");
    const auto first_portal = static_cast<std::int16_t>(cell(first).portals.size());
    const auto second_portal = static_cast<std::int16_t>(cell(second).portals.size());
    open_doorway(first, doorway, {.other_cell = second, .other_portal = second_portal});
    open_doorway(second, doorway, {.other_cell = first, .other_portal = first_portal});

    std::set<CellId> connected{first, second};
    for (const CellId room : {first, second}) {
        connected.insert(cell(room).visible_cells.begin(), cell(room).visible_cells.end());
    }
    for (const CellId room : connected) {
        cell(room).visible_cells.assign(connected.begin(), connected.end());
        std::erase(cell(room).visible_cells, room);
    }
}

void WorldBuilder::exit(CellId room, const Vec3& min, const Vec3& max) {
    open_doorway(room, {min, max}, {.flags = leads_outdoors, .other_cell = CellId(room.landblock(), 0xFFFF)});
    cell(room).flags |= EnvCell::seen_outside;
}

void WorldBuilder::place(CellId room, RecordId model, const Frame& frame) {
    cell(room).flags |= EnvCell::has_statics;
    cell(room).static_objects.push_back({model, frame});
}

void WorldBuilder::raw(DatKind dat, RecordId id, const Bytes& bytes) {
    raw_[{dat, id}] = bytes;
}

void WorldBuilder::remove(DatKind dat, RecordId id) {
    if (records_.erase({dat, id}) + raw_.erase({dat, id}) == 0) throw std::invalid_argument("no " + to_string(id));
}

Bytes WorldBuilder::file_bytes(DatKind dat) const {
    std::map<RecordId, Bytes> stored;
    for (const auto& [key, record] : records_) {
        if (key.first == dat) stored[key.second] = to_bytes(record);
    }
    for (const auto& [key, bytes] : raw_) {
        if (key.first == dat) stored[key.second] = bytes;
    }
    return required(dat_bytes(dat, stored));
}

DatPair WorldBuilder::dats() const {
    const auto file = [&](DatKind dat) { return required(DatFile::from_bytes(file_bytes(dat), dat)); };
    return {file(DatKind::portal), file(DatKind::cell)};
}

void WorldBuilder::write(const std::filesystem::path& folder) const {
    std::filesystem::create_directories(folder);
    for (const DatKind dat : {DatKind::portal, DatKind::cell}) {
        const Bytes bytes = file_bytes(dat);
        std::ofstream file(folder / file_name_of(dat), std::ios::binary);
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
        file.close();
    }
}

}  // namespace datscope::testing
