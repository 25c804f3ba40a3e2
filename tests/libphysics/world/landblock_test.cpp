// Terrain, rooms, scenery and registration, in the cases that the sample world lacks.
#include <algorithm>

#include "datscope/physics/world.hpp"
#include "libphysics/world/cell_search.hpp"
#include "libphysics/world/landblock_cache.hpp"
#include "libphysics/world/scenery.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

constexpr LandblockId block(0x1010);
constexpr LandblockId east(0x1110);

RecordId crate(WorldBuilder& made, float half = 1) {
    return made.box({-half, -half, 0}, {half, half, 2}).id;
}

CellId landcell(int column, int row) {
    return CellId::landcell(block, column, row);
}

std::vector<CellId> cells_of_object(const WorldBuilder& made, std::size_t index, LandblockId of = block) {
    const World world(made.dats());
    return world.objects(of)->objects.at(index).cells;
}

/// Two joined rooms, the first with an exit in its south wall.
struct Cottage {
    WorldBuilder made;
    CellId hall = made.room(block, {56, 56, 0}, {64, 60, 3});
    CellId back = made.room(block, {56, 60, 0}, {64, 64, 3});

    Cottage() {
        made.join(hall, back);
        made.exit(hall, {59, 56, 0}, {61, 56, 2.5F});
    }
};

TEST_CASE("normalising crosses into the landblock under the point, and fails off the map") {
    const std::optional<OutdoorPoint> moved = normalise_outdoors(LandblockId(0xA9B4), {-1, 200, 7});
    CHECK(moved->cell == CellId(0xA8B50039));
    CHECK(moved->point == Vec3{191, 8, 7});
    CHECK(normalise_outdoors(block, {24, 24, 0})->cell == landcell(1, 1));
    CHECK_FALSE(normalise_outdoors(LandblockId(0x0000), {-1, 5, 0}));
    CHECK_FALSE(normalise_outdoors(LandblockId(0xFEFE), {5, 192, 0}));
    CHECK_FALSE(normalise_outdoors(block, {1e30F, 0, 0}));
}

TEST_CASE("heights come from the Region's table, which is not twice the index") {
    WorldBuilder made;
    made.region().height_table[255] = 700;
    made.land(block, 255);
    made.scenery(block, 1, 1, {{crate(made), at(3, 3, 9), 1}});
    const World world(made.dats());
    CHECK(world.structure(block)->terrain->vertex(8, 8).z == 700);
    CHECK(world.objects(block)->objects.at(0).frame.origin().z == 700);
}

TEST_CASE("at the corners of the map an object is listed only in the cells that exist") {
    WorldBuilder made;
    const RecordId boxed = crate(made, 5);
    const RecordId round = made.setup({made.drawn_box({0, 0, 0}, {1, 1, 1}).id}, {{{}, 5, 2}}).id;
    const LandblockId corner(GENERATE(as<std::uint16_t>(), 0x0000, 0xFEFE));
    const float near_edge = corner.x() == 0 ? 1.0F : 191.0F;
    const int index = corner.x() == 0 ? 0 : 7;
    made.place(corner, boxed, at(near_edge, near_edge));
    made.place(corner, round, at(near_edge, near_edge));

    const World world(made.dats());
    const CellId only = CellId::landcell(corner, index, index);
    for (const Object& object : world.objects(corner)->objects) CHECK(object.cells == std::vector{only});
    CHECK(world.lists(corner)->objects_in(only).size() == 2);
}

TEST_CASE("a billboard is registered by its sphere, with no landblock offset") {
    WorldBuilder made;
    made.land(east);
    const RecordId flat = made.drawn_box({-4, -0.1F, 0}, {4, 0.1F, 1}).id;
    Setup& setup = made.setup({flat});
    made.place(block, setup.id, at(180, 26));
    CHECK(cells_of_object(made, 0) == std::vector{landcell(7, 1)});

    made.degrade(flat, flat).levels.front().mode = 2;
    CHECK(cells_of_object(made, 0) == std::vector{landcell(7, 0), landcell(7, 1)});

    // With part 0 in the next landblock, the rectangle runs to that landblock's far side.
    setup.placements = {{0, {{at(13, 10)}}}};
    const std::vector<CellId> stretched = cells_of_object(made, 0);
    CHECK(stretched.size() == 9);
    CHECK(stretched.back() == CellId::landcell(east, 7, 1));
}

TEST_CASE("only the first ten cylspheres register an object") {
    WorldBuilder made;
    std::vector<CylSphere> posts(10, {{0, 0, 0}, 0.5F, 2});
    posts.push_back({{24, 0, 0}, 0.5F, 2});
    made.place(block, made.setup({made.drawn_box({0, 0, 0}, {1, 1, 1}).id}, posts).id, at(30, 30));
    CHECK(cells_of_object(made, 0) == std::vector{landcell(1, 1)});
}

TEST_CASE("a cell lists statics and scenery by landblock, and furniture after them all") {
    WorldBuilder made;
    const RecordId model = crate(made, 3);
    const CellId porch = made.room(block, {186, 30, 0}, {191, 34, 3});
    made.exit(porch, {191, 31, 0}, {191, 33, 2});
    made.place(porch, model, at(190, 32));
    made.place(east, model, at(1, 32));
    made.place(block, model, at(190, 40));

    const World world(made.dats());
    const auto lists = world.lists(block);
    const auto listed = lists->objects_in(landcell(7, 1));
    REQUIRE(listed.size() == 3);
    CHECK(listed[0]->home == landcell(7, 1));
    CHECK(listed[1]->landblock() == east);
    CHECK(listed[2]->home == porch);
}

TEST_CASE("an uncounted room is a leftover unless something leads to it, and only leftovers list its furniture") {
    Cottage cottage;
    WorldBuilder& made = cottage.made;
    const CellId old = made.room(block, {100, 100, 0}, {104, 104, 3});
    made.exit(old, {101, 100, 0}, {103, 100, 2});
    made.place(old, crate(made), at(102, 100.5F));
    made.info(block).cell_count = 1;

    SECTION("nothing leads to it") {
        const World world(made.dats());
        CHECK_FALSE(world.structure(block)->room(cottage.back)->leftover);
        CHECK(world.structure(block)->room(old)->leftover);
        CHECK(world.objects(block)->objects.at(0).leftover);
        CHECK(world.objects(block)->objects.at(0).cells == std::vector{old});
        CHECK(world.problems().problems().empty());
    }
    SECTION("a visible list does") {
        made.cell(cottage.back).visible_cells.push_back(old);
        CHECK(cells_of_object(made, 0) == std::vector{landcell(4, 4), old});
    }
    SECTION("a building does") {
        made.house({old});
        CHECK(cells_of_object(made, 1) == std::vector{landcell(4, 4), old});
    }
    SECTION("there is no info record") {
        made.get<LandBlock>(block.terrain_record()).has_info = false;
        CHECK(cells_of_object(made, 0) == std::vector{landcell(4, 4), old});
    }
}

TEST_CASE("furniture passes a portal that does not lead back, and an exit that no building enters by") {
    Cottage cottage;
    cottage.made.cell(cottage.hall).portals.front().other_portal = GENERATE(as<std::int16_t>(), -1, 99);
    cottage.made.cell(cottage.back).portals.clear();
    cottage.made.place(cottage.hall, crate(cottage.made, 2.5F), at(60, 58));
    CHECK(cells_of_object(cottage.made, 0) == std::vector{landcell(2, 2), cottage.hall, cottage.back});

    // A room without portals holds no point.
    const World world(cottage.made.dats());
    CHECK_FALSE(world.structure(block)->room(cottage.back)->holds({60, 62, 1}));
    CHECK(world.structure(block)->room(cottage.hall)->holds({60, 58, 1}));
    CHECK(world.problems().problems().empty());
}

TEST_CASE("a building portal whose index is negative or past the end is skipped") {
    Cottage cottage;
    BuildingPortal& door = cottage.made.house({cottage.hall, cottage.back}).portals.at(0);
    cottage.made.place(block, crate(cottage.made), at(60, 55.5F));
    CHECK(cells_of_object(cottage.made, 1) == std::vector{landcell(2, 2), cottage.hall});
    door.other_portal = GENERATE(as<std::int16_t>(), -1, 2);
    CHECK(cells_of_object(cottage.made, 1) == std::vector{landcell(2, 2)});
}

TEST_CASE("the plane of a cell tree's last, childless node counts") {
    CellStruct record = room_struct({{-2, -2, 0}, {2, 2, 3}}, {});
    record.cell_bsp.nodes = {{.plane = {{1, 0, 0}, 2}, .positive = 1, .tag = BspTag::BPnn},
                             {.plane = {{-1, 0, 0}, 2}, .tag = BspTag::BPFL}};
    const RoomShape shape = make_room_shape(RecordId(0x0D000001), record);
    CHECK(shape.touches({2.4, 0, 0}, 0.5F));
    CHECK_FALSE(shape.touches({2.6, 0, 0}, 0.5F));
}

TEST_CASE("a partial cell file gives what it has, and one problem for each gap") {
    Cottage cottage;
    WorldBuilder& made = cottage.made;
    made.house({cottage.hall, cottage.back});
    made.place(cottage.hall, crate(made), at(60, 59.5F));
    made.scenery(block, 2, 2, {{crate(made), {}, 1}});
    std::vector<CellId> expected{cottage.hall, cottage.back};
    std::vector<ObjectKind> kinds{ObjectKind::building, ObjectKind::interior};
    Severity severity = Severity::warning;

    SECTION("a room") {
        made.remove(DatKind::cell, cottage.back.record());
        expected = {cottage.hall};
    }
    SECTION("a room's Environment, which is damage since a portal file is never partial") {
        severity = Severity::error;
        made.remove(DatKind::portal, made.cell(cottage.back).environment);
        expected = {cottage.hall};
    }
    SECTION("a room's portal polygon") {
        made.cell(cottage.back).portals.front().polygon = 999;
        expected = {cottage.hall};
    }
    SECTION("the info record, so that scenery stands where the building should") {
        made.remove(DatKind::cell, block.info_record());
        kinds.front() = ObjectKind::scenery;
    }
    SECTION("the terrain") {
        made.remove(DatKind::cell, block.terrain_record());
        kinds = {ObjectKind::interior};
    }
    const World world(made.dats());
    const std::vector<Object> objects = world.build_objects(block).objects;
    CHECK(std::ranges::equal(objects, kinds, {}, &Object::kind));
    CHECK(objects.back().cells == expected);
    REQUIRE(world.problems().problems().size() == 1);
    CHECK(world.problems().problems()[0].severity == severity);
}

TEST_CASE("only the keys of a restriction table that are its own landcells count") {
    WorldBuilder made;
    made.info(block).restrictions = {
        {{CellId(), 1}, {CellId(block, 0x0100), 2}, {CellId(east, 1), 3}, {landcell(0, 1), 4}}};
    const World world(made.dats());
    CellLocator cells(world);
    CHECK(cells.find(landcell(0, 0)).restriction() == 0);
    CHECK(cells.find(landcell(0, 1)).restriction() == 4);
}

TEST_CASE("each scenery candidate is turned down by the first test that it fails") {
    WorldBuilder made;
    const RecordId model = crate(made);
    Setup& wide_tree = made.setup({model});
    wide_tree.sorting_sphere.radius = 90;
    SceneObject served{RecordId(), {}, 1};
    served.weenie = true;
    SceneObject on_cliffs{model, {}, 1};
    on_cliffs.max_slope = 0.5F;
    made.scenery(block, 1, 1,
                 {{model, {}, 0},
                  served,
                  {model, at(500, 500), 1},
                  on_cliffs,
                  {RecordId(), {}, 1},
                  {wide_tree.id, {}, 1},
                  {model, {}, 1}});
    made.scenery(block, 3, 3, {{model, {}, 1}});
    made.get<LandBlock>(block.terrain_record()).terrain[LandBlock::vertex_index(3, 3)].bits |= 1;
    made.scenery(block, 5, 5, {{model, {}, 1}});
    made.building(block, model, at(140, 140));

    const World world(made.dats());
    std::vector<std::string_view> verdicts;
    for_each_scenery_candidate(world, *world.structure(block), [&](const SceneryCandidate& candidate) {
        verdicts.push_back(candidate.rejected_by ? name_of(*candidate.rejected_by) : "kept");
        return true;
    });
    CHECK(verdicts == std::vector<std::string_view>{"frequency", "weenie", "landblock", "slope", "model",
                                                    "within_block", "kept", "road", "building"});
}

TEST_CASE("a scene index that is out of range gives no scenery") {
    WorldBuilder made;
    made.scenery(block, {{crate(made), {}, 1}});
    const std::int32_t index = GENERATE(-1, 1000);
    for (TerrainType& type : made.region().terrain_types) std::ranges::fill(type.scene_types, index);
    const World world(made.dats());
    CHECK(world.objects(block)->objects.empty());
    CHECK(world.problems().problems().empty());
}

TEST_CASE("an object that reaches beyond the neighbouring landblocks is a note") {
    WorldBuilder made;
    made.land(LandblockId(0x1210));
    made.place(block, made.box({0, 0, 0}, {250, 1, 1}).id, at(180, 30));
    const World world(made.dats());
    CHECK(world.objects(block)->objects.at(0).cells.back().landblock() == LandblockId(0x1210));
    CHECK(world.problems().problems().at(0).cause == Cause::far_reach);
    CHECK(world.problems().problems().at(0).severity == Severity::note);
}

TEST_CASE("the cache drops the least recently used landblock, which lives on while it is held") {
    LandblockCache<int> cache(2, [](const int&) -> std::size_t { return 1; });
    int builds = 0;
    const auto get = [&](std::uint16_t id) { return cache.get(LandblockId(id), [&] { return ++builds; }); };
    get(1);
    const auto held = get(2);
    get(1);
    get(3);
    CHECK(*get(1) == 1);
    CHECK(*get(2) == 4);
    CHECK(*held == 2);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
