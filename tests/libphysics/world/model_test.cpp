// From an id to posed parts and shapes (docs/model/world.md 6).
#include "datscope/physics/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

constexpr LandblockId block(0x1010);
constexpr CylSphere post{{0, 0, 0}, 0.3F, 2};
constexpr Sphere ball{{0, 0, 1}, 1};

RecordId crate(WorldBuilder& made, float half = 1) {
    return made.box({-half, -half, 0}, {half, half, 2}).id;
}

RecordId picture(WorldBuilder& made, float half = 1) {
    return made.drawn_box({-half, -half, 0}, {half, half, 2}).id;
}

TEST_CASE("the first source that a model has is its only one") {
    WorldBuilder made;
    const RecordId solid = crate(made);
    const RecordId drawn = picture(made);
    made.place(block, made.setup({drawn, solid}, {post}, {ball}).id, at(30, 30));
    made.place(block, made.setup({drawn}, {post, {}}, {ball}).id, at(30, 30));
    made.place(block, made.setup({drawn}, {}, {ball}).id, at(30, 30));
    Setup& claims = made.setup({drawn});
    claims.flags |= Setup::claims_physics_bsp;
    claims.radius = 3;
    made.place(block, claims.id, at(30, 30));

    const World world(made.dats());
    const std::vector<Object> objects = world.build_objects(block).objects;
    REQUIRE(objects.size() == 4);
    for (std::size_t i = 0; i < 4; ++i) CHECK(objects[i].source == shape_sources[i]);
    CHECK(shapes_of(objects[0]).size() == 1);
    CHECK(shapes_of(objects[0]).front().index == 1);
    CHECK(shapes_of(objects[1]).size() == 2);  // One without size counts too.
    CHECK(shapes_of(objects[3]).empty());
    CHECK(objects[3].cells == std::vector{CellId::landcell(block, 1, 1)});
}

TEST_CASE("a GfxObj has a BSP by its flag, even without polygons") {
    WorldBuilder made;
    GfxObj& hollow = made.box({-1, -1, 0}, {1, 1, 2});
    hollow.physics_polygons = {};
    hollow.physics_bsp = {{BspNode{}}, {}};
    made.place(block, made.setup({hollow.id}, {post}).id, at(30, 30));
    const World world(made.dats());
    CHECK(world.objects(block)->objects.at(0).source == ShapeSource::bsp);
}

TEST_CASE("a part collides as the first entry of its degrade table, whose own table is not followed") {
    WorldBuilder made;
    const RecordId named = picture(made, 5);
    const RecordId nearest = crate(made);
    made.degrade(nearest, picture(made));
    DegradeTable& table = made.degrade(named, nearest);
    made.place(block, named, at(30, 30));

    SECTION("the last entry has no GfxObj, and the sorting sphere stays the named one's") {
        REQUIRE(!table.levels.back().gfxobj);
        const World world(made.dats());
        CHECK(shapes_of(world.objects(block)->objects.at(0)).at(0).gfxobj == nearest);
        CHECK(world.model(named)->sorting_sphere == world.part_mesh(named)->sphere);
        CHECK(world.problems().problems().empty());
    }
    SECTION("an entry that is never drawn still collides") {
        table.levels.front().max_distance = 0;
        const World world(made.dats());
        CHECK(world.model(named)->parts.at(0).editor_marker);
        CHECK(world.objects(block)->objects.at(0).is_solid());
    }
    SECTION("an absent or empty table changes nothing") {
        if (GENERATE(true, false)) {
            table.levels.clear();
        } else {
            made.remove(DatKind::portal, table.id);
        }
        const World world(made.dats());
        CHECK(world.objects(block)->objects.at(0).parts.at(0).mesh->id == named);
        CHECK(world.problems().problems().empty());
    }
    SECTION("an absent substitute drops the object") {
        made.remove(DatKind::portal, nearest);
        const World world(made.dats());
        CHECK(world.objects(block)->objects.empty());
        CHECK(world.objects(block)->dropped.at(0).reason == DropReason::missing_part);
    }
}

TEST_CASE("parts are posed by the default animation, else the resting placement, else the default one") {
    WorldBuilder made;
    const RecordId part = crate(made);
    Setup& setup = made.setup({part, part});
    const auto poses = [](float x) { return Pose{{at(x, 0), at(x, 1)}}; };
    made.place(block, setup.id, at(30, 30, 0, 90));
    const auto origin_of = [&](std::size_t index) {
        const World world(made.dats());
        return world.objects(block)->objects.at(0).parts.at(index).frame.origin();
    };

    setup.placements = {{7, poses(9)}};
    CHECK(origin_of(0) == Vec3{0, 0, 0});  // No other placement stands in: it stays at the landblock's corner.
    setup.placements.push_back({Placement::default_key, poses(1)});
    CHECK(origin_of(0).y == Approx(29));
    setup.placements.push_back({Placement::resting_key, poses(2)});
    CHECK(origin_of(0).y == Approx(28));
    CHECK(origin_of(1).x == Approx(31));

    const RecordId animation = made.animate(setup.id, {at(3, 0)}).id;
    CHECK(origin_of(0).y == Approx(27));
    CHECK(origin_of(1) == Vec3{0, 0, 0});  // The animation has fewer parts.
    made.remove(DatKind::portal, animation);
    CHECK(origin_of(0).y == Approx(28));
}

TEST_CASE("what the client does not create is listed with the reason") {
    WorldBuilder made;
    const RecordId part = crate(made);
    made.place(block, RecordId(), at(30, 30));
    made.place(block, RecordId(0x0A000001), at(30, 30));
    made.place(block, RecordId(0x02000FFF), at(30, 30));
    made.place(block, made.setup({}).id, at(30, 30));
    made.place(block, made.setup({part, RecordId()}).id, at(30, 30));
    made.place(block, part, at(192, 30));
    made.place(block, part, at(-0.0001F, 30));  // Within the tolerance of the edge, so kept.

    const World world(made.dats());
    const LandblockObjects built = world.build_objects(block);
    std::vector<DropReason> reasons;
    reasons.reserve(built.dropped.size());
    for (const DroppedObject& dropped : built.dropped) reasons.push_back(dropped.reason);
    CHECK(reasons == std::vector{DropReason::not_a_model, DropReason::not_a_model, DropReason::missing_model,
                                 DropReason::no_parts, DropReason::missing_part, DropReason::outside_landblock});
    REQUIRE(built.objects.size() == 1);
    CHECK(built.objects[0].index == 6);
    REQUIRE(world.problems().problems().size() == 1);
    CHECK(world.problems().problems()[0].record == block.info_record());
}

TEST_CASE("the two retail Setups that name an absent part are notes, and are classed by the parts that exist") {
    WorldBuilder made;
    Setup setup = made.setup({crate(made), RecordId(), RecordId(0x01004E29)});
    setup.id = RecordId(GENERATE(0x02001C4FU, 0x02001C50U, 0x02001C51U));
    made.add(setup);
    const World world(made.dats());
    CHECK(world.model(setup.id)->dropped == DropReason::missing_part);
    CHECK(world.model(setup.id)->has_physics_bsp);
    CHECK((world.problems().problems().at(0).severity == Severity::note) == (setup.id != RecordId(0x02001C51)));
}

TEST_CASE("an id with a top byte of 0 is a marker, which is listed but blocks nothing") {
    WorldBuilder made;
    const RecordId marker(made.setup({crate(made)}).id.value() & 0xFFFFFF);
    made.place(block, marker, at(30, 30));
    const World world(made.dats());
    const Object object = world.objects(block)->objects.at(0);
    CHECK(object.model_id == marker);
    CHECK(object.state == 0x00410C1D);
    CHECK_FALSE(object.is_solid());
    CHECK(object.cells.size() == 1);
}

TEST_CASE("only part 0 of a landcell's first building collides, with or without portals") {
    WorldBuilder made;
    const RecordId solid = crate(made, 20);
    made.building(block, made.setup({solid, solid}).id, at(30, 30));
    made.building(block, solid, at(40, 40));
    made.building(block, made.setup({picture(made), solid}, {post}).id, at(60, 30));

    const World world(made.dats());
    const std::vector<Object> objects = world.build_objects(block).objects;
    REQUIRE(objects.size() == 3);
    CHECK(shapes_of(objects[0]).size() == 1);
    CHECK(objects[0].cells == std::vector{CellId::landcell(block, 1, 1)});
    CHECK(objects[1].second_building);
    CHECK_FALSE(objects[1].is_solid());
    CHECK(objects[1].cells.empty());
    CHECK(objects[2].source == ShapeSource::none);
    CHECK(world.structure(block)->building_in(objects[1].home)->object.index == 0);
}

TEST_CASE("a server object's part offsets are scaled, and its state alone decides on the BSP") {
    WorldBuilder made;
    Setup& setup = made.setup({crate(made)}, {post});
    setup.placements = {{0, {{at(1, 0)}}}};
    const World world(made.dats());
    const Position position{CellId::landcell(block, 0, 0), at(5, 5)};
    const Model& model = *world.model(setup.id);
    CHECK(shapes_of(make_server_object(model, position, 2, physics_state::has_physics_bsp)).at(0).frame.origin.x == 7);
    CHECK(shapes_of(make_server_object(model, position, 2, 0)).at(0).height == 4);
}

TEST_CASE("a model is parsed once however many landblocks place it") {
    WorldBuilder made;
    const RecordId setup = made.setup({crate(made)}).id;
    for (std::uint16_t id = 0x1010; id < 0x1020; ++id) made.place(LandblockId(id), setup, at(30, 30));
    const World world(made.dats());
    const std::vector<LandblockId> landblocks = world.landblocks().value();
    for (const LandblockId id : landblocks) REQUIRE(world.build_objects(id).objects.size() == 1);
    CHECK(world.portal_records_parsed() == 3);  // The Region, the Setup and its part.
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
