#include "tests/libphysics/audit/town.hpp"
#include "tests/support/catch.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

TEST_CASE_METHOD(Town, "an ordinary solid model has no note") {
    CHECK(notes_with(crate).empty());
    CHECK(notes_with(made.setup({bush}, {post}).id).empty());
}

TEST_CASE_METHOD(Town, "a model without a shape is noted once, with its count and its first three places") {
    for (const float x : {30.0F, 32.0F, 34.0F, 36.0F}) made.place(block, bush, at(x, 36));
    const AuditedWorld audited(made);
    REQUIRE(audited.findings.size() == 1);
    const Finding note = audited.of_kind("drawn_without_shape").at(0);
    CHECK(note.count == 4);
    REQUIRE(detail_of<std::vector<Position>>(note, "places").size() == 3);
    CHECK(detail_of<std::vector<Position>>(note, "places")[2].frame.origin.x == 34);
}

TEST_CASE_METHOD(Town, "a solid editor marker is never drawn") {
    made.degrade(crate, crate).levels.front().max_distance = 0;
    CHECK(notes_with(crate) == "solid_never_drawn");
}

TEST_CASE_METHOD(Town, "primitives beside a BSP are noted and counted as ignored") {
    Setup& tree = made.setup({bush, crate}, {post, post}, {{{}, 1}});
    tree.flags |= Setup::claims_physics_bsp;
    CHECK(notes_with(tree.id) == "primitives_ignored");
    const AuditedWorld audited(made);
    const IgnoredShapes ignored = ignored_shapes(audited.shapes.models.at(tree.id));
    CHECK(ignored.cylspheres == 2);
    CHECK(ignored.spheres == 1);
    CHECK(ignored.drawn_parts == 1);
}

TEST_CASE_METHOD(Town, "a cylsphere without height has no size") {
    CHECK(notes_with(made.setup({bush}, {{{}, 1, 0}}).id) == "primitive_without_size");
}

TEST_CASE_METHOD(Town, "a Setup's BSP flag can be wrong either way") {
    Setup& boaster = made.setup({bush}, {post});
    boaster.flags |= Setup::claims_physics_bsp;
    CHECK(notes_with(boaster.id) == "bsp_flag_disagrees");
    CHECK(notes_with(made.setup({crate}).id) == "bsp_flag_disagrees bsp_flag_disagrees");
}

TEST_CASE_METHOD(Town, "a default animation may change the pose, and a default motion table cannot") {
    const RecordId mill = made.setup({bush}, {post}).id;
    made.animate(mill, {at(0, 0)});
    CHECK(notes_with(mill) == "pose_may_differ");
    Setup& door = made.setup({bush}, {post});
    door.default_motion_table = RecordId(0x09000001);
    CHECK(notes_with(door.id) == "pose_may_differ");
}

TEST_CASE_METHOD(Town, "a solid part without a pose is noted") {
    Setup& lost = made.setup({crate});
    lost.flags |= Setup::claims_physics_bsp;
    lost.placements.clear();
    CHECK(notes_with(lost.id) == "part_unposed");
}

TEST_CASE_METHOD(Town, "a building never collides if it is second in its landcell, or part 0 has no BSP") {
    made.building(block, crate, at(30, 30));
    made.building(block, crate, at(40, 30));
    made.building(block, made.setup({bush, crate}).id, at(60, 30));
    const std::vector<Finding> notes = AuditedWorld(made).of_kind("building_never_collides");
    REQUIRE(notes.size() == 2);
    CHECK(notes[0].count == 1);
    CHECK(notes[0].place->frame.origin.x == 40);
    CHECK(notes[1].place->frame.origin.x == 60);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
