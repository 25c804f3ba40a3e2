// A user's program against datscope 1.0.0. It names everything that the release's headers declare, and checks what the
// functions give for the sample world. It must go on compiling and passing unchanged.
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // A name may be deprecated, but not removed.
#endif

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <datscope/dat/dat_file.hpp>
#include <datscope/dat/ids.hpp>
#include <datscope/dat/mesh.hpp>
#include <datscope/dat/parse.hpp>
#include <datscope/dat/primitives.hpp>
#include <datscope/dat/problem.hpp>
#include <datscope/dat/record_type.hpp>
#include <datscope/dat/records.hpp>
#include <datscope/dat/references.hpp>
#include <datscope/dat/writer.hpp>
#include <datscope/physics/collision_mesh.hpp>
#include <datscope/physics/coordinates.hpp>
#include <datscope/physics/explanation.hpp>
#include <datscope/physics/geometry.hpp>
#include <datscope/physics/inclusion.hpp>
#include <datscope/physics/landblock.hpp>
#include <datscope/physics/model.hpp>
#include <datscope/physics/mover.hpp>
#include <datscope/physics/object.hpp>
#include <datscope/physics/observer.hpp>
#include <datscope/physics/resolver.hpp>
#include <datscope/physics/room.hpp>
#include <datscope/physics/terrain.hpp>
#include <datscope/physics/world.hpp>
#include <exception>
#include <initializer_list>
#include <set>
#include <type_traits>
#include <utility>

using namespace datscope;

// The namespace hides whatever a later release adds under one of these names.
namespace user {
namespace {

using std::optional, std::vector;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using i32 = std::int32_t;

constexpr LandblockId village(0x7F7F);
constexpr RecordId crate_id(0x01000005), post_id(0x02000006), house_id(0x0D000001), scene_id(0x12000001);
constexpr CellId parlour(0x7F7F011C), post_cell(0x7F7F002C);
constexpr Vec3 post_origin{137.356F, 79.433F, 98};

int checks_made = 0;

void expect_at(int line, bool holds, const char* what) {
    ++checks_made;
    if (holds) return;
    std::fprintf(stderr, "program.cpp:%d: not so: %s\n", line, what);
    std::exit(1);
}

#define EXPECT(...) expect_at(__LINE__, static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

template <class T>
T unwrapped(Result<T> result) {
    if (!result) expect_at(__LINE__, false, to_string(result.error()).c_str());
    return std::move(*result);
}

/// Compiles only if each member is there, has exactly that type, and can be assigned.
template <class T, class... Members>
void typed(Members&... /*members*/) {
    static_assert((std::is_same_v<T, Members> && ...));
}

template <class Enum>
bool all_distinct(std::initializer_list<Enum> values) {
    return std::set<Enum>(values).size() == values.size();
}

template <class Enum>
std::string names_listed(std::initializer_list<Enum> values) {
    std::string text;
    for (const Enum value : values) text.append(text.empty() ? "" : ", ").append(name_of(value));
    return text;
}

/// `name_of` spells each of these enumerators as the source does.
#define EXPECT_NAMED(Enum, ...)                              \
    {                                                        \
        using enum Enum;                                     \
        EXPECT(names_listed({__VA_ARGS__}) == #__VA_ARGS__); \
    }

bool about(double a, double b) {
    return std::abs(a - b) < 0.002;
}

bool about(const DVec3& a, const DVec3& b) {
    return about(a.x, b.x) && about(a.y, b.y) && about(a.z, b.z);
}

bool about(const Vec3& a, const DVec3& b) {
    return about(wide(a), b);
}

Bytes bytes_in(const DatFile& file, RecordId id) {
    Bytes buffer;
    const ByteView view = unwrapped(file.read(unwrapped(file.find(id)).value(), buffer));
    return {view.begin(), view.end()};
}

void use_ids() {
    EXPECT_NAMED(DatKind, portal, cell)
    EXPECT(file_name_of(DatKind::cell) == "client_cell_1.dat");
    static_assert(!RecordId() && post_id.top_byte() == 2 && crate_id < post_id);
    static_assert(iteration_record_id.value() == 0xFFFF0001 && region_id.value() == 0x13000000);
    static_assert(player_setup_id == RecordId(0x02000001));

    constexpr LandblockId block(0xA9B4);
    static_assert(LandblockId::per_side == 255 && LandblockId().value() == 0 && village < block);
    static_assert(LandblockId::at(0xA9, 0xB4) == block && !LandblockId::at(255, 0));
    static_assert(block.x() == 0xA9 && block.y() == 0xB4 && block.on_map() &&
                  LandblockId::of(block.record(1)) == block);
    static_assert(block.terrain_record().value() == 0xA9B4FFFF && block.info_record().value() == 0xA9B4FFFE);

    constexpr CellId cell = CellId::landcell(block, 6, 1);
    static_assert(CellId::landcells_per_block == 64 && CellId::first_room == 0x100 && CellId::last_room == 0xFFFD);
    static_assert(cell == CellId(block, 0x32) && cell.value() == 0xA9B40032 && cell.low_word() == 0x32 && !CellId());
    static_assert(cell.landblock() == block && cell.record() == block.record(0x32) && parlour < cell);
    static_assert(cell.is_landcell() && parlour.is_indoor() && cell.column() == 6 && cell.row() == 1);
    EXPECT(to_string(post_id) == "0x02000006" && to_string(cell) == "0xA9B40032" && to_string(block) == "0xA9B4");
}

void use_primitives() {
    Vec3 point{1, 2, 3};
    Quat turn{4, 5, 6, 7};
    Frame frame{point, turn};
    Plane plane{point, 8};
    Sphere ball{point, 9};
    CylSphere drum{point, 10, 11};
    typed<float>(point.x, point.y, point.z, turn.w, turn.x, turn.y, turn.z, plane.d, ball.radius, drum.radius,
                 drum.height);
    typed<Vec3>(frame.origin, plane.normal, ball.center, drum.base);
    EXPECT(point.x == 1 && point.y == 2 && turn.w == 4 && turn.x == 5 && turn.y == 6 && drum.radius == 10);
    EXPECT(frame.rotation == turn && frame != Frame() && plane != Plane() && ball != Sphere() && drum != CylSphere());
    EXPECT(Quat().w == 1 && Vec3() == Vec3{0, 0, 0});
}

void use_problems() {
    EXPECT_NAMED(Cause, not_found, empty, pre_tod, not_a_dat, truncated, wrong_kind, bad_header, bad_directory,
                 bad_size, bad_chain, bad_compression, short_record, wrong_id, unknown_hook, unknown_bsp_tag,
                 unknown_vertex_type, bsp_too_deep, missing_vertex, missing_polygon, not_finite, trailing_bytes,
                 missing_record, missing_cell_struct, uncounted_cells, one_way_portal, io_error, bad_input, over_limit,
                 far_reach, unused_record, census_mismatch)
    static_assert(static_cast<int>(Cause::census_mismatch) == 30);  // New ones go after it.
    EXPECT_NAMED(Severity, note, warning, error)

    const Problem problem{.cause = Cause::short_record,
                          .message = "why",
                          .dat = DatKind::portal,
                          .record = post_id,
                          .severity = Severity::warning};
    EXPECT(to_string(problem).ends_with("client_portal.dat 0x02000006: short_record: why"));
    const Result<int> first = failure(problem), second = failure(Cause::io_error, "no");
    static_assert(std::is_same_v<Result<int>, tl::expected<int, Problem>>);
    EXPECT(first.error() == problem && second.error().cause == Cause::io_error &&
           second.error().severity == Severity::error);

    ProblemSink sink;
    sink.report(problem);
    sink.report(problem);
    EXPECT(sink.problems() == vector{problem});
}

void use_container(const std::filesystem::path& folder, const DatPair& dats) {
    const DatFile file = unwrapped(DatFile::open(folder / "client_portal.dat", DatKind::portal));
    EXPECT(file.kind() == DatKind::portal && file.path().filename() == "client_portal.dat" &&
           file.directory_nodes_read() == 0);
    EXPECT(unwrapped(open_in_folder(folder, DatKind::cell)).path() == dats.cell.path());
    EXPECT(&dats.file(DatKind::portal) == &dats.portal && DatFile::max_record_size == 64U << 20);
    EXPECT(DatPair::open(folder / "nowhere").error().cause == Cause::not_found);

    DatHeader head = file.header();
    typed<u32>(head.block_size, head.file_size, head.kind, head.subset, head.first_free_block, head.last_free_block,
               head.free_block_count, head.root, head.master_map, head.engine_version, head.game_version,
               head.minor_version);
    EXPECT(head.block_size == 1024 && head.file_size == std::filesystem::file_size(file.path()));

    Entry entry = unwrapped(file.find(post_id)).value();
    typed<u32>(entry.first_block, entry.size, entry.date);
    typed<u16>(entry.pack_version);
    EXPECT(entry.id == post_id && entry.iteration == 1 && !entry.compressed && file.verify(entry));
    EXPECT(bytes_in(file, post_id).size() == entry.size && !unwrapped(file.find(RecordId(0x02FFFFFF))));
    EXPECT(unwrapped(file.entries()).size() == 49 && unwrapped(file.iteration()) == 1 &&
           file.directory_nodes_read() > 0);

    std::size_t scenes = 0;
    EXPECT(file.for_each_entry(scene_id, RecordId(0x12FFFFFF), [&](const Entry&) { ++scenes; }));
    EXPECT(scenes == 4 && unwrapped(file.entries(scene_id, RecordId(0x12FFFFFF))).size() == 4);
}

void use_writer(const DatPair& dats) {
    const Bytes post = bytes_in(dats.portal, post_id);
    const NewEntry listed{
        .id = post_id, .size = static_cast<u32>(post.size()), .date = 5, .iteration = 6, .pack_version = 2};
    const NewDat dat{.kind = DatKind::portal,
                     .iteration = 7,
                     .banner = "mine",
                     .entries = {listed},
                     .bytes_of = [&](const NewEntry&, Bytes&) -> Result<ByteView> { return ByteView(post); }};
    Bytes written;
    const ByteSink sink = [&](ByteView piece) -> Result<void> {
        written.insert(written.end(), piece.begin(), piece.end());
        return {};
    };
    EXPECT(write_dat(dat, sink) && written == unwrapped(dat_bytes(dat)));
    const DatFile file = unwrapped(DatFile::from_bytes(written, DatKind::portal));
    EXPECT(bytes_in(file, post_id) == post && unwrapped(file.iteration()) == 7 &&
           unwrapped(file.find(post_id))->date == 5);

    const std::map<RecordId, Bytes> records{{post_id, post}};
    const DatPair pair{unwrapped(DatFile::from_bytes(unwrapped(dat_bytes(DatKind::portal, records)), DatKind::portal)),
                       unwrapped(DatFile::from_bytes(unwrapped(dat_bytes(DatKind::cell, {}, 9)), DatKind::cell))};
    EXPECT(load<Setup>(pair, post_id) && unwrapped(pair.cell.iteration()) == 9);
}

void use_record_types() {
    using enum RecordType;
    EXPECT(all_distinct({gfxobj, setup, animation, environment, scene, region, landblock, landblockinfo, envcell,
                         degrade_table, iteration, other}));
    EXPECT(type_of(DatKind::portal, post_id) == setup && type_of(DatKind::cell, parlour.record()) == envcell);
    static_assert(is_physics_record(gfxobj) && is_physics_record(envcell) && !is_physics_record(degrade_table));
    EXPECT(type_name(DatKind::portal, crate_id) == "gfxobj" && std::ranges::count(type_names(), "gfxobj") == 1);
}

/// A new alternative in AnyRecord would leave this without an overload for it.
struct Visitor {
    int operator()(const GfxObj&) const { return 0; }
    int operator()(const Setup&) const { return 1; }
    int operator()(const Animation&) const { return 2; }
    int operator()(const Environment&) const { return 3; }
    int operator()(const Scene&) const { return 4; }
    int operator()(const Region&) const { return 5; }
    int operator()(const LandBlock&) const { return 6; }
    int operator()(const LandBlockInfo&) const { return 7; }
    int operator()(const EnvCell&) const { return 8; }
    int operator()(const DegradeTable&) const { return 9; }
};

/// Reads a record in each of the four ways.
template <class Record>
Record read_every_way(const DatPair& dats, RecordId id) {
    const Bytes bytes = bytes_in(dats.file(Record::dat), id);
    Record reused;
    EXPECT(parse_into(reused, id, bytes) && reused.id == id && unwrapped(parse<Record>(id, bytes)).id == id);
    const AnyRecord any = unwrapped(parse_any(Record::dat, id, bytes));
    EXPECT(std::holds_alternative<Record>(any) && std::cmp_equal(std::visit(Visitor(), any), any.index()));
    return unwrapped(load<Record>(dats, id));
}

/// For the types that the sample world lacks.
template <class Record>
void expect_absent(const DatPair& dats, RecordId id) {
    Record record;
    EXPECT(Record::dat == DatKind::portal && load<Record>(dats, id).error().cause == Cause::missing_record);
    EXPECT(parse<Record>(id, {}).error().cause == Cause::short_record && !parse_into(record, id, {}));
}

void use_meshes(const DatPair& dats) {
    EXPECT_NAMED(BspTag, BPnn, BPIn, BpIN, BpnN, BPIN, BPnN, PORT, BpIn, Bpnn, BPOL, BPFL, LEAF)
    static_assert(Sides::single == Sides{0} && Sides::double_sided == Sides{1} && Sides::both == Sides{2});
    EXPECT(name_of(Sides::single) == "single");
    static_assert(GfxObj::has_physics == 1 && GfxObj::has_drawing == 2 && GfxObj::has_degrade == 8);

    GfxObj crate = read_every_way<GfxObj>(dats, crate_id);
    Vertex& vertex = crate.vertices.at(0);
    Polygon& polygon = crate.physics_polygons.polygons.at(0);
    BspNode& root = crate.physics_bsp.nodes.at(0);
    typed<vector<RecordId>>(crate.surfaces);
    typed<PolygonSet>(crate.physics_polygons, crate.drawing_polygons);
    typed<DrawingTreeSummary>(crate.drawing_bsp);
    typed<Vec3>(crate.sort_center, vertex.position);
    typed<u16>(vertex.id, polygon.id);
    typed<vector<u16>>(crate.physics_polygons.corners, crate.physics_bsp.polygons);
    typed<u32>(polygon.first_corner, root.first_polygon, root.polygon_count, crate.drawing_bsp.node_count);
    typed<i32>(root.positive, root.negative, root.leaf_index);
    typed<Plane>(root.plane);
    EXPECT(crate.flags == 3 && !crate.degrade && crate.vertices.size() == 8 && crate.drawing_bsp.root_sphere);
    EXPECT(polygon.corner_count == 4 && polygon.sides == Sides::single &&
           crate.physics_polygons.corners_of(polygon).size() == 4);
    EXPECT(!root.is_leaf() && root.tag != BspTag::LEAF && root.positive != BspNode::no_child &&
           BspTree::max_depth == 10'000);
    std::set<u16> in_solid_leaves;
    for (const BspNode& node : crate.physics_bsp.nodes) {
        if (!node.solid) continue;
        for (const u16 id : crate.physics_bsp.polygons_of(node)) in_solid_leaves.insert(id);
    }
    EXPECT(in_solid_leaves.size() == 6);

    RecordBase& base = crate;
    EXPECT(!trailing_bytes_problem(DatKind::portal, base));
    base.trailing_bytes = 4;
    EXPECT(trailing_bytes_problem(DatKind::portal, base).value().cause == Cause::trailing_bytes);

    FaceSet faces = make_faces(crate.vertices, crate.physics_polygons);
    const Face* lid = faces.find(5);
    EXPECT(faces.faces.size() == 6 && faces.corners.size() == 24 && lid && !faces.find(6));
    EXPECT(lid->id == 5 && lid->first_corner == 20 && lid->corner_count == 4 && lid->has_plane &&
           lid->sides == Sides::single);
    EXPECT(about(lid->plane.normal, {0, 0, 1}) && about(lid->plane.d, -1.1) &&
           polygon_plane(faces.corners_of(*lid)) == lid->plane);

    CollisionMesh mesh = make_collision_mesh(crate.vertices, crate.physics_polygons, crate.physics_bsp);
    static_assert(std::is_base_of_v<FaceSet, CollisionMesh>);
    std::size_t listed = 0;
    for (const BspNode& node : mesh.nodes) listed += node.is_leaf() ? mesh.faces_of(node).size() : 0;
    EXPECT(mesh.root_sphere() == root.sphere && listed >= 6 && listed == mesh.leaf_faces.size());
}

void use_model_records(const DatPair& dats) {
    static_assert(Setup::has_parents == 1 && Setup::has_scales == 2 && Setup::free_heading == 4 &&
                  Setup::claims_physics_bsp == 8);
    static_assert(Placement::default_key == 0 && Placement::resting_key == 0x65 && Animation::has_position_frames == 1);
    Setup body = read_every_way<Setup>(dats, player_setup_id);
    typed<u32>(body.flags, body.light_count);
    typed<vector<i32>>(body.parents);
    typed<vector<Vec3>>(body.scales);
    typed<vector<Attachment>>(body.holding_locations, body.connection_points);
    typed<float>(body.height, body.radius);
    typed<Sphere>(body.sorting_sphere, body.selection_sphere);
    typed<RecordId>(body.default_animation, body.default_script, body.default_motion_table, body.default_sound_table,
                    body.default_script_table);
    EXPECT(body.parts.size() == 2 && body.cylspheres.empty() && about(body.spheres.at(1).center.z, 1.35));
    EXPECT(about(body.step_up_height, 0.6) && about(body.step_down_height, 1.5));
    Placement& placement = body.placements.at(0);
    EXPECT(body.placement(placement.key) == &placement.pose && !body.placement(99) &&
           placement.pose.part_frames.size() == 2);
    typed<vector<Hook>>(placement.pose.hooks);

    EXPECT_NAMED(HookType, replace_object, ethereal, scale, set_omega)
    static_assert(HookType::replace_object == HookType{5} && HookType::ethereal == HookType{6} &&
                  HookType::scale == HookType{12} && HookType::set_omega == HookType{22});
    Hook hook;
    Attachment hold;
    Animation animation;
    DegradeTable table;
    DegradeLevel level;
    typed<HookType>(hook.type);
    typed<i32>(hook.direction, hold.key, hold.part);
    typed<RecordId>(hook.reference, level.gfxobj);
    typed<u8>(hook.part);
    typed<bool>(hook.ethereal);
    typed<float>(hook.end, hook.time, level.min_distance, level.ideal_distance, level.max_distance);
    typed<Vec3>(hook.omega);
    typed<Frame>(hold.frame);
    typed<u32>(animation.flags, animation.part_count, level.mode);
    typed<vector<Frame>>(animation.position_frames);
    typed<vector<Pose>>(animation.frames);
    typed<vector<DegradeLevel>>(table.levels);
    expect_absent<Animation>(dats, RecordId(0x03000001));
    expect_absent<DegradeTable>(dats, RecordId(0x11000001));
    static_assert(model_record(RecordId(6)) == post_id && !model_record(house_id));
}

void use_land_records(const DatPair& dats) {
    static_assert(Region::has_sound == 1 && Region::has_scene_types == 2 && Region::has_sky == 0x10 &&
                  Region::has_misc == 0x200);
    Region region = read_every_way<Region>(dats, region_id);
    LandDefs& defs = region.land_defs;
    SceneType& scene_type = region.scene_types.at(0);
    TerrainType& terrain_type = region.terrain_types.at(0);
    typed<u32>(region.number, region.version, region.parts_mask, terrain_type.color);
    typed<std::string>(region.name, terrain_type.name);
    typed<vector<RecordId>>(region.other_references, scene_type.scenes);
    typed<vector<i32>>(terrain_type.scene_types);
    typed<i32>(defs.blocks_long, defs.blocks_wide, defs.cells_per_block_side, defs.vertices_per_cell,
               scene_type.sound_index);
    typed<float>(defs.square_length, defs.max_object_height, defs.sky_height, defs.road_width);
    EXPECT(defs.square_length == 24 && region.height_table[49] == 98);

    constexpr TerrainWord word{.bits = 3 << 11 | 16 << 2 | 1};
    static_assert(word.is_road() && word.terrain_type() == 16 && word.scene_type() == 3 && word.is_water());
    static_assert(LandBlock::vertex_index(2, 3) == 21);
    EXPECT(read_every_way<LandBlock>(dats, village.terrain_record()).has_info);
    const LandblockId wilds(0x7E7F);
    const LandBlock land = unwrapped(load<LandBlock>(dats, wilds.terrain_record()));
    std::set<u32> top_bytes;
    for (int row = 0; row < 9; ++row) {
        for (int column = 0; column < 9; ++column) {
            top_bytes.insert(
                region.scene_at(wilds, column, row, land.terrain[LandBlock::vertex_index(column, row)]).top_byte());
        }
    }
    EXPECT(top_bytes.contains(0x12) && land.height_indices.size() == 81);

    SceneObject plant = read_every_way<Scene>(dats, scene_id).objects.at(0);
    typed<Frame>(plant.frame);
    typed<float>(plant.frequency, plant.displace_x, plant.displace_y, plant.min_scale, plant.max_scale,
                 plant.max_rotation, plant.min_slope, plant.max_slope);
    typed<bool>(plant.align, plant.orient, plant.weenie);
    EXPECT(model_record(plant.model) && plant.frequency > 0);

    LandBlockInfo info = read_every_way<LandBlockInfo>(dats, village.info_record());
    const PlacedModel& post = info.static_objects.at(10);
    Building& house = info.buildings.at(0);
    BuildingPortal& door = house.portals.at(0);
    Restriction restriction;
    typed<optional<vector<Restriction>>>(info.restrictions);
    typed<CellId>(restriction.cell);
    typed<u32>(restriction.object, house.leaf_count);
    typed<u16>(door.flags);
    typed<std::int16_t>(door.other_portal);
    typed<vector<CellId>>(door.visible_cells);
    EXPECT(info.cell_count == 39 && post.model == post_id && post.frame.origin == post_origin);
    EXPECT(house.model == RecordId(0x01000015) && about(house.frame.origin, {36, 94.8, 98}) &&
           door.other_cell.is_indoor());
}

void use_room_records(const DatPair& dats) {
    static_assert(EnvCell::seen_outside == 1 && EnvCell::has_statics == 2 && EnvCell::has_restriction == 8);
    EnvCell room = read_every_way<EnvCell>(dats, parlour.record());
    CellPortal& portal = room.portals.at(0);
    typed<vector<RecordId>>(room.surfaces);
    typed<vector<CellId>>(room.visible_cells);
    typed<std::int16_t>(portal.other_portal);
    EXPECT(room.flags == 3 && room.environment == house_id && room.cell_struct == 1 && room.restriction_object == 0);
    EXPECT(about(room.frame.origin, {60.179, 35.577, 98}) && room.static_objects.size() == 1);
    EXPECT(portal.polygon == 10 && portal.other_cell == CellId(0x7F7F011B) && !portal.is_exit());
    portal.flags = 6;
    EXPECT(portal.is_exit() && portal.room_on_positive_side());

    CellStruct stored = read_every_way<Environment>(dats, house_id).cell_structs.at(1);
    typed<vector<Vertex>>(stored.vertices);
    typed<PolygonSet>(stored.drawing_polygons, stored.physics_polygons);
    typed<BspTree>(stored.cell_bsp, stored.physics_bsp);
    typed<DrawingTreeSummary>(stored.drawing_bsp);
    EXPECT(stored.id == 1 && stored.portal_polygons == vector<u16>{10, 11});

    const RoomShape shape = make_room_shape(house_id, stored);
    EXPECT(shape.environment == house_id && shape.cell_struct == 1 && shape.portal_polygons == stored.portal_polygons);
    EXPECT(shape.physics.faces.size() == 10 && shape.drawn.faces.size() == 12 && shape.volume.size() == 6);
    EXPECT(about(shape.box.max.z, 3) && shape.touches(shape.box) && shape.touches({0, -2, 1}, 0.1F) &&
           !shape.touches({0, -2, 9}, 1));
}

void use_references(const DatPair& dats) {
    EXPECT(all_distinct({Role::region, Role::scene, Role::landblock, Role::landblock_info, Role::static_model,
                         Role::building_model, Role::counted_cell, Role::cell_behind_portal, Role::visible_cell,
                         Role::environment, Role::part, Role::default_animation, Role::scenery_model,
                         Role::degrade_table, Role::first_degrade_level, Role::presentation}));
    EXPECT(name_of(Role::static_model) == "static object's model");
    const auto count = [](const auto& record, Closure closure, Role role) {
        References found;
        add_references(record, closure, found);
        return std::ranges::count(found, role, &Reference::role);
    };
    const GfxObj crate = unwrapped(load<GfxObj>(dats, crate_id));
    EXPECT(count(crate, Closure::physics, Role::presentation) == 0 &&
           count(crate, Closure::everything, Role::presentation) == 1);
    EXPECT(count(unwrapped(load<Setup>(dats, player_setup_id)), Closure::physics, Role::part) == 2);
    EXPECT(count(unwrapped(load<Scene>(dats, scene_id)), Closure::physics, Role::scenery_model) > 0);
    EXPECT(count(unwrapped(load<LandBlockInfo>(dats, village.info_record())), Closure::physics, Role::building_model) ==
           6);
    EXPECT(count(unwrapped(load<EnvCell>(dats, parlour.record())), Closure::physics, Role::cell_behind_portal) == 2);
    EXPECT(count(Animation(), Closure::everything, Role::presentation) == 0);
    EXPECT(count(Environment(), Closure::everything, Role::presentation) == 0);
    DegradeTable table;
    table.levels.push_back({crate_id});
    EXPECT(count(table, Closure::physics, Role::first_degrade_level) == 1);
    const Region region = unwrapped(load<Region>(dats, region_id));
    EXPECT(count(region, Closure::physics, Role::scene) == 0);

    References found;
    add_references(unwrapped(load<LandBlock>(dats, village.terrain_record())), &region, found);
    EXPECT(std::ranges::count(
               found, Reference{.id = village.info_record(), .dat = DatKind::cell, .role = Role::landblock_info}) == 1);
    EXPECT(found == unwrapped(references_of(DatKind::cell, village.terrain_record(),
                                            bytes_in(dats.cell, village.terrain_record()), Closure::physics, &region)));
    EXPECT(has_references(DatKind::portal, post_id, Closure::physics) &&
           !has_references(DatKind::portal, iteration_record_id, Closure::physics));
}

void use_geometry() {
    static_assert(std::is_same_v<DVec3, glm::dvec3> && epsilon == 0.0002F && floor_z == 0.66417414F);
    EXPECT(narrow(wide(post_origin)) == post_origin && height_over({{0, 0, 1}, -2}, {0, 0, 5}) == 3);
    const Quat eastward = turned_to_heading(Quat(), 90);
    EXPECT(about(heading_of(1, 0), 90) && about(std::abs(eastward.w), std::sqrt(0.5)));

    Transform place(Frame{{1, 1, 1}, eastward});
    place.set_origin({10, 20, 30});
    EXPECT(place.frame() == Frame{place.origin(), place.rotation()} && Transform().frame() == Frame());
    EXPECT(about(place.x_axis(), {0, -1, 0}) && about(place.y_axis(), {1, 0, 0}) && about(place.z_axis(), {0, 0, 1}));
    EXPECT(about(place.rotate_out({0, 2, 0}), {2, 0, 0}) && about(place.rotate_in({2, 0, 0}), {0, 2, 0}));
    EXPECT(about(place.out({0, 2, 0}), {12, 20, 30}) && about(place.in({12, 20, 30}), {0, 2, 0}));
    const Frame ahead{{0, 1, 0}, Quat()};
    EXPECT(about(compose(place, ahead).origin, {11, 20, 30}) && about(compose(place, ahead, 3).origin, {13, 20, 30}));
    const Box box{.min = {0, 0, 0}, .max = {1, 2, 3}};
    EXPECT(about(carry_box(box, place).max, {12, 20, 33}) &&
           about(carry_box(box, place, {0, 0, 1}, &place).min, {0, 0, 1}));

    static_assert(landblock_size == 192 && landcell_size == 24);
    const LandblockId east(0x807F);
    EXPECT(about(block_offset(village, east), {192, 0, 0}));
    EXPECT(grid_x(post_cell) == 1021 && grid_y(post_cell) == 1019 && landcell_at_grid(1021, 1019) == post_cell);
    const OutdoorPoint over = normalise_outdoors(village, {193, 1, 5}).value();
    EXPECT(over.cell == CellId(east, 1) && about(over.point, {1, 1, 5}));
    EXPECT(about(displacement(Position{post_cell, Frame()}, Position{.cell = over.cell, .frame = ahead}), {192, 1, 0}));
}

void use_terrain(const World& world) {
    EXPECT_NAMED(Water, none, partial, entire)
    const LandBlock record = unwrapped(load<LandBlock>(world.dats(), village.terrain_record()));
    const Terrain ground(record, world.region()->height_table);
    const CellId corner(village, 1);
    EXPECT(ground.vertex(1, 0) == Vec3{24, 0, 98} && ground.word(1, 0).bits == record.terrain[9].bits);
    EXPECT(ground.triangle(corner, 0) == Terrain::Triangle{{{0, 0, 98}, {24, 0, 98}, {24, 24, 98}}});
    EXPECT(ground.triangle_under(corner, 1, 20) == 1 && !ground.triangle_under(corner, 30, 1));
    EXPECT(about(ground_height(ground.plane(corner, 0), 20, 1), 98));
    EXPECT(ground.water() == Water::partial && ground.water(corner) == Water::none &&
           ground.water_depth(corner, 1, 1) == 0);
    EXPECT(!world.structure(LandblockId(0x807E))->terrain.value().on_road(100, 100));
}

void use_models(const World& world) {
    namespace bits = physics_state;
    static_assert(bits::is_static == 0x1 && bits::ethereal == 0x4 && bits::report_collisions == 0x8 &&
                  bits::ignore_collisions == 0x10 && bits::nodraw == 0x20 && bits::missile == 0x40);
    static_assert(bits::gravity == 0x400 && bits::lighting_on == 0x800 && bits::particle_emitter == 0x1000 &&
                  bits::hidden == 0x4000 && bits::scripted_collision == 0x8000 && bits::has_physics_bsp == 0x10000);
    static_assert(bits::inelastic == 0x20000 && bits::has_default_animation == 0x40000 &&
                  bits::has_default_script == 0x80000 && bits::edge_slide == 0x400000 && bits::sledding == 0x800000 &&
                  bits::frozen == 0x1000000);
    EXPECT_NAMED(PoseSource, identity, default_animation, resting_placement, default_placement, unposed)
    EXPECT_NAMED(DropReason, not_a_model, missing_model, no_parts, missing_part, outside_landblock, missing_terrain,
                 over_limit)

    EXPECT(world.model(post_id) && world.model(crate_id) && world.part_mesh(crate_id) &&
           !world.model(RecordId(0x02FFFFFF)));
    const Model& post = *world.model(post_id);
    EXPECT(post.id == post_id && post.setup && post.pose_source == PoseSource::default_placement &&
           !post.has_physics_bsp && !post.dropped);
    EXPECT(post.cylspheres().size() == 1 && post.spheres().empty() &&
           post.sorting_sphere == post.setup->sorting_sphere);
    const ModelPart& part = world.model(crate_id)->parts.at(0);
    EXPECT(part.named == crate_id && part.mesh == world.part_mesh(crate_id) && part.pose &&
           part.default_scale == Vec3{1, 1, 1});
    EXPECT(!part.billboard && !part.never_drawn && !part.editor_marker);
    const PartMesh& mesh = *part.mesh;
    EXPECT(mesh.id == crate_id && mesh.sphere == mesh.physics.value().root_sphere() && !mesh.degrade);
    EXPECT(about(mesh.box.max, {0.558, 0.6, 1.1}) && about(mesh.drawn_box.value().max.z, 1.1));
}

void use_objects(const World& world) {
    EXPECT_NAMED(ShapeSource, bsp, cylsphere, sphere, none)
    EXPECT_NAMED(ObjectKind, building, interior, scenery, server)
    EXPECT(name_of(ObjectKind::static_object) == "static" && dat_object_kinds.size() == 4 && shape_sources.size() == 4);
    const Model& model = *world.model(post_id);
    EXPECT(shape_source(model, ObjectKind::static_object, false) == ShapeSource::cylsphere);

    const Position spot{post_cell, {post_origin, Quat()}};
    Object post = make_object(model, post_id, ObjectKind::scenery, spot);
    typed<u32>(post.index, post.state);
    EXPECT(post.kind == ObjectKind::scenery && post.source == ShapeSource::cylsphere && post.model_id == post_id &&
           post.model == &model);
    EXPECT(post.home == post_cell && post.landblock() == village && post.position().frame == post.frame.frame());
    EXPECT(post.is_solid() && !post.leftover && !post.second_building && post.cells.empty());
    scale_in_place(post, 2);
    const Part& part = post.parts.at(0);
    EXPECT(post.scale == 2 && about(part.scale.z, 4.8) && part.mesh == model.parts[0].mesh && !part.billboard &&
           about(part.frame.origin().x, post_origin.x));
    const Shape drum = shapes_of(post).at(0);
    EXPECT(drum.type == ShapeSource::cylsphere && drum.index == 0 && drum.frame.origin == post_origin &&
           about(drum.radius, 0.56) && about(drum.height, 4.8));
    EXPECT(shapes_of(post, ShapeSource::sphere).empty());

    const Object crate = make_server_object(*world.model(crate_id), spot, 3, physics_state::has_physics_bsp);
    const Shape box = shapes_of(crate).at(0);
    EXPECT(crate.kind == ObjectKind::server && box.gfxobj == crate_id && box.scale == 3 && box.mesh->faces.size() == 6);
}

void use_landblocks(const World& world) {
    EXPECT(unwrapped(world.landblocks()).size() == 10 && world.structure(LandblockId(0x1234))->is_empty());
    const std::shared_ptr<const LandblockStructure> structure = world.structure(village);
    EXPECT(structure->id == village && structure->terrain && structure->counted_rooms == 39U &&
           structure->rooms.size() == 39);
    EXPECT(structure->statics.size() == 36 && structure->buildings.size() == 6 && structure->dropped_buildings.empty());
    const LandblockStructure::Landcell& corner = structure->landcells[0];
    EXPECT(corner.building == LandblockStructure::no_building && corner.restriction == 0);
    const PlacedBuilding* house = structure->building_in(CellId(0x7F7F000C));
    EXPECT(house && house->object.kind == ObjectKind::building && !house->portals.empty());

    const Room* room = structure->room(parlour);
    EXPECT(room && room->id == parlour && room->shape == world.room_shape(house_id, 1) && room->statics.size() == 1);
    EXPECT(room->seen_outside && !room->leftover && room->restriction == 0 && !room->visible_cells.empty());
    const DVec3 middle(59.402, 37.635, 99);
    const RoomPortal& portal = room->portals.at(0);
    static_assert(std::is_base_of_v<CellPortal, RoomPortal>);
    EXPECT(room->holds(middle) && !room->holds(wide(post_origin)) && portal.face->id == 10 &&
           portal.beyond(room->frame.in(middle)) < 0);

    const std::shared_ptr<const LandblockObjects> made = world.objects(village);
    EXPECT(made->structure->id == village && made->objects.size() == 51 && made->dropped.empty());
    EXPECT(world.build_objects(village).objects.size() == 51);
    DroppedObject dropped;
    typed<ObjectKind>(dropped.kind);
    typed<RecordId>(dropped.model_id);
    typed<u32>(dropped.index);
    typed<CellId>(dropped.cell);
    typed<Frame>(dropped.frame);
    typed<DropReason>(dropped.reason);

    const std::shared_ptr<const LandblockLists> lists = world.lists(village);
    EXPECT(lists->structure->id == village && !lists->sources.empty() && lists->lists.size() == 64 + 39);
    EXPECT(lists->objects_in(parlour).size() == 3 && lists->objects_in(parlour)[0]->is_solid());
    EXPECT(world.scene(scene_id) && world.portal_records_parsed() > 0 && world.problems().problems().empty());
}

void use_movers(const Setup& body) {
    MoverFlags flags;
    typed<bool>(flags.viewer, flags.path_clipped, flags.free_rotate, flags.perfect_clip, flags.impenetrable,
                flags.player, flags.edge_slide, flags.ignore_creatures, flags.pk, flags.pk_lite, flags.ethereal,
                flags.missile, flags.gravity, flags.bypasses_restrictions);
    for (const MoverFlagName& named : mover_flag_names) {
        if (named.name == "gravity" || (named.object_info_bit & 0x300) != 0) flags.*named.flag = true;
    }
    EXPECT(flags == player_flags && flags_of_object_info(0x300) == MoverFlags{.player = true, .edge_slide = true});

    Mover player = make_mover(body);
    EXPECT(about(player.foot.radius, 0.48) && about(player.head.value().center.z, 1.35) && player.flags.free_rotate);
    EXPECT(about(player.step_up_height, 0.6) && about(player.step_down_height, 1.5) && player.has_spheres);
    typed<u32>(player.guid, player.target);
    const Bounce& bounce = player.bounce;
    EXPECT(about(bounce.elasticity, 0.05) && !bounce.inelastic && !bounce.sledding);
    EXPECT(about(make_mover(body, flags, 2).foot.radius, 0.96) && make_mover(body.spheres, 1, 2).step_down_height == 2);
    EXPECT(!make_mover({}, 0, 0, MoverFlags(), 2).has_spheres && make_camera().flags.viewer);

    EXPECT_NAMED(Verdict, ignored, reported, blocks, blocks_as_environment)
    EXPECT_NAMED(InclusionBranch, self_or_attached, ethereal_and_ignores_collisions, viewer_and_creature,
                 ghostly_while_probing, players_not_hostile, target_is_missile, missile_passes, ground_probe,
                 target_is_static, ghostly, creature_forgiven, solid)
    Traits traits;
    for (const TraitName& named : trait_names) traits.*named.trait = named.name == "player";
    EXPECT(traits == Traits{.creature = false, .player = true, .pk = false, .pk_lite = false, .impenetrable = false});
    const Target fellow{.state = 0, .weenie = traits, .guid = 1, .attached = false};
    EXPECT(fellow.is_creature() && inclusion(player, fellow).branch == InclusionBranch::players_not_hostile);
    Target ghost;
    for (const StateName& named : state_names) ghost.state |= named.name == "ethereal" ? named.bit : 0;
    const Inclusion met = inclusion(player, ghost);
    EXPECT(met.verdict == Verdict::reported && met.overlap_only &&
           inclusion(player, ghost, true).verdict == Verdict::ignored);
    EXPECT(!describe(met.branch).empty());
}

/// A new pure virtual function in Observer would make this abstract.
struct Counter final : Observer {
    int events = 0, substeps = 0;
    void on_event(const Event&) override { ++events; }
    void on_substep(const SubStep&) override { ++substeps; }
};

/// The player walks north into a post. Gives the post's key.
ObjectKey use_explanations(Resolver& resolver, const Mover& player, const MoverState& start) {
    EXPECT_NAMED(Outcome, ok, collided, adjusted, slid)
    static_assert(Outcome::ok == Outcome{1} && Outcome::slid == Outcome{4});
    EXPECT_NAMED(Channel, restriction, terrain, walls, building, objects)
    EXPECT_NAMED(MoveRule, entry_unknown, entry_refused, deep_water, terrain_too_steep, lifted_by_terrain,
                 outside_every_cell, overlaps, static_and_ethereal, passed_through, foot_struck, head_struck,
                 touched_from_behind, too_high_to_step, hit_in_flight, path_clipped, settled, cannot_settle,
                 found_support, pushed_out, buried, stepped_up, step_up_failed, slid, slide_too_short, slide_opposed,
                 backed_off, landed, landing_refused, no_ground, ground_too_steep, half_radius, left_ground,
                 cliff_slide, edge_slide, edge_stop, bent_by_slope, steered_by_wall, nothing_left, out_of_attempts,
                 stalled, wedged)
    static_assert(static_cast<int>(MoveRule::wedged) == 40);  // New ones go after it.
    static_assert(Explanation::max_reasons >= 200 && Explanation::max_traced_events >= 200'000);
    EXPECT(section_of(MoveRule::half_radius) == "7.5");

    Explainer explainer(true);
    resolver.observe(&explainer);
    EXPECT(resolver.move_by(player, start, {0, 4, 0}));
    Explanation why = explainer.take();
    EXPECT(why.decisive && why.decisive_reason() == &why.reasons.at(*why.decisive) && !why.truncated);
    EXPECT(why.substeps >= 3 && why.undone < why.substeps && why.path.size() == why.substeps &&
           why.trace.size() == why.substeps);
    const TracedSubStep& traced = why.trace.at(0);
    const SubStep& step = traced.substep;
    EXPECT(step.number == 1 && step.count == 9 && about(step.offset, {0, 4.0 / 9, 0}) && step.outcome == Outcome::ok);
    EXPECT(step.position.cell == post_cell && step.in_contact && !why.trace.at(2).events.empty());

    const Reason& reason = why.reasons.at(0);
    const Event& event = reason.event;
    EXPECT(reason.substep == 3 && reason.times >= 1 && event.rule == MoveRule::too_high_to_step &&
           !describe(event).empty());
    EXPECT(event.trial.cell == post_cell && about(event.normal.value(), {0, -1, 0}) && !event.stepping_up);
    EXPECT(about(event.limit.value(), 0.6) && event.measured > event.limit);
    const Obstacle& obstacle = event.obstacle.value();
    EXPECT(obstacle.channel == Channel::objects && obstacle.cell == post_cell && obstacle.guid == 0 &&
           obstacle.landblock() == village);
    EXPECT(obstacle.shape.value().type == ShapeSource::cylsphere && !obstacle.polygon && !obstacle.triangle &&
           obstacle.corners().empty());

    Explainer by_hand;
    by_hand.on_event(event);
    by_hand.on_substep(step);
    EXPECT(by_hand.take().reasons.size() == 1);

    Counter counter;
    resolver.observe(&counter);
    EXPECT(resolver.move_by(player, start, {0, 4, 0}) && std::cmp_equal(counter.substeps, why.substeps) &&
           counter.events > 0);
    resolver.observe(nullptr);
    return obstacle.object.value();
}

void use_resolver(const World& world, const Mover& player) {
    EXPECT_NAMED(Misfit, no_cell, in_wall, no_room, changed_cell, drifted)
    EXPECT_NAMED(MoveStatus, ok, refused, lost)
    static_assert(Resolver::max_substeps >= 100'000 && Resolver::max_coordinate >= 1e6 &&
                  Resolver::max_body_size >= 1e3);
    static_assert(Resolver::max_server_objects >= 10'000 && Resolver::max_tests >= 200'000'000);

    Resolver resolver(world);
    const Position south{post_cell, {{137.356F, 77.5F, 98.2F}, Quat()}},
        north{post_cell, {{137.356F, 81.5F, 98.005F}, Quat()}};
    EXPECT(unwrapped(resolver.locate(player, {CellId(village, 1), south.frame})).value().cell == post_cell);
    const PlaceResult placed = unwrapped(resolver.place(player, south));
    MoverState start = placed.state;
    const Contact contact = start.contact.value();
    typed<int>(start.stall);
    typed<Vec3>(start.velocity);
    EXPECT(placed.fits() && about(start.position.frame.origin.z, 98.005) && start.on_walkable && !start.sliding_normal);
    EXPECT(contact.cell == post_cell && about(contact.plane.d, -98) && !contact.water && contact != Contact());

    const MoveResult blocked = unwrapped(resolver.move_to(player, start, north));
    EXPECT(blocked.status == MoveStatus::ok && about(blocked.state.position.frame.origin.y, 77.5 + 8.0 / 9));
    EXPECT(about(blocked.collision_normal.value(), {0, -1, 0}) && blocked.touched.empty() && !blocked.hit_environment);
    EXPECT(unwrapped(resolver.update(player, start, start.position)).status == MoveStatus::refused);

    const Position in_post{post_cell, {{137.356F, 79.2F, 98.005F}, Quat()}};
    const Misfit misfit = unwrapped(resolver.place(player, in_post, Sliding::forbidden)).misfit.value();
    EXPECT(misfit == Misfit::no_room && !describe(misfit).empty() &&
           unwrapped(resolver.place(player, in_post, Sliding::allowed)).fits());
    EXPECT(unwrapped(resolver.place(player, unwrapped(nearby_fit(resolver, player, in_post)).value())).fits());

    const ObjectKey post = use_explanations(resolver, player, start);
    EXPECT(post == ObjectKey{.kind = ObjectKind::static_object,
                             .model = post_id,
                             .home = post_cell,
                             .index = 10,
                             .origin = post_origin});
    EXPECT(post == key_of(world.objects(village)->objects.at(6 + 10)));
    resolver.leave_out(post);
    EXPECT(about(unwrapped(resolver.move_to(player, start, north)).state.position.frame.origin.y, 81.5));
    resolver.clear();
    EXPECT(unwrapped(resolver.move_to(player, start, north)).collision_normal);

    const auto structure = world.structure(village);
    const auto restricted =
        std::ranges::find_if(structure->rooms, [](const Room& room) { return room.restriction != 0; });
    EXPECT(restricted != structure->rooms.end());
    const Box& box = restricted->shape->box;
    const DVec3 floor((box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2, box.min.z + 0.005);
    const Position indoors{restricted->id, {narrow(restricted->frame.out(floor)), Quat()}};
    for (const Admission answer : {Admission::unknown, Admission::admitted, Admission::refused}) {
        resolver.set_admission([&](u32 guid) { return guid == restricted->restriction ? answer : Admission::unknown; });
        EXPECT(unwrapped(resolver.place(player, indoors, Sliding::allowed)).fits() == (answer == Admission::admitted));
    }

    resolver = Resolver::on_level_ground(5);
    Resolver level(std::move(resolver));
    const auto at = [](float y) { return Position{Resolver::level_ground_cell, {{12, y, 5.005F}, Quat()}}; };
    EXPECT(level.add(ServerObject{.guid = 7,
                                  .model = world.model(post_id),
                                  .position = at(12),
                                  .scale = 1,
                                  .state = 0,
                                  .traits = Traits(),
                                  .attached = false}));
    const MoveResult bumped = unwrapped(level.move_by(player, unwrapped(level.place(player, at(10))).state, {0, 4, 0}));
    EXPECT(bumped.touched.size() == 1 && bumped.touched[0] == 7 && bumped.last_blocker == 7);
    EXPECT(unwrapped(Resolver::on_level_ground().place(player, {Resolver::level_ground_cell, {{1, 1, 0.1F}, Quat()}}))
               .state.contact);
}

void use_everything(const std::filesystem::path& folder) {
    const DatPair dats = unwrapped(DatPair::open(folder));
    use_ids();
    use_primitives();
    use_problems();
    use_container(folder, dats);
    use_writer(dats);
    use_record_types();
    use_meshes(dats);
    use_model_records(dats);
    use_land_records(dats);
    use_room_records(dats);
    use_references(dats);

    const World world(dats);
    const Setup body = unwrapped(load<Setup>(dats, player_setup_id));
    use_geometry();
    use_terrain(world);
    use_models(world);
    use_objects(world);
    use_landblocks(world);
    use_movers(body);
    use_resolver(world, make_mover(body));
    std::printf("%d checks passed\n", checks_made);
}

}  // namespace
}  // namespace user

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fprintf(stderr, "name the folder of the sample world, examples/hamlet\n");
        return 2;
    }
    try {
        user::use_everything(argv[1]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "something that the sample world has is absent: %s\n", error.what());
        return 1;
    }
}
