// The notes on what retail itself does.
#include "libphysics/audit/comparison.hpp"
#include "tests/libphysics/audit/audited_world.hpp"
#include "tests/support/catch.hpp"

namespace datscope::testing {
namespace {

constexpr LandblockId block(0x1010);
constexpr CylSphere post{{0, 0, 0}, 0.5F, 5};

struct Town {
    WorldBuilder made;
    RecordId crate = made.box({-1, -1, 0}, {1, 1, 2}).id;
    RecordId bush = made.drawn_box({-1, -1, 0}, {1, 1, 2}).id;

    Town() { made.land(block); }

    /// The kinds of all notes, with spaces between them.
    std::string notes() const {
        std::string kinds;
        for (const Finding& note : AuditedWorld(made).findings)
            kinds.append(kinds.empty() ? "" : " ").append(name_of(note.kind));
        return kinds;
    }

    std::string notes_with(RecordId model) {
        made.place(block, model, at(36, 36));
        return notes();
    }

    /// A house of one room, whose door is in its south wall at y = 56.
    CellId cottage() {
        const CellId room = made.room(block, {56, 56, 0}, {64, 62, 3});
        made.exit(room, {59, 56, 0}, {61, 56, 2.5F});
        made.house({room});
        return room;
    }
};

void check_overhang(const Town& town, std::string_view kind, CellId unlisted, double depth) {
    const AuditedWorld audited(town.made);
    const std::vector<Finding> notes = audited.of_kind(kind);
    REQUIRE(notes.size() == 1);
    CHECK(detail_of<std::vector<CellId>>(notes[0], "unlisted_cells") == std::vector{unlisted});
    CHECK(same_length(detail_of<double>(notes[0], "depth"), depth));
}

}  // namespace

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

TEST_CASE_METHOD(Town, "an animation or a motion table may change the pose") {
    const RecordId mill = made.setup({bush}, {post}).id;
    made.animate(mill, {at(0, 0)});
    CHECK(notes_with(mill) == "pose_may_differ");
    Setup& door = made.setup({bush}, {post});
    door.default_motion_table = RecordId(0x09000001);
    CHECK(notes_with(door.id) == "pose_may_differ pose_may_differ");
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

TEST_CASE_METHOD(Town, "a building overhangs its landcell by its walls, not by its bounding sphere") {
    made.building(block, crate, at(46.9F, 36));
    CHECK(notes().empty());
    made.building(block, crate, at(47.5F, 60));
    check_overhang(*this, "building_overhang", CellId::landcell(block, 2, 2), 0.5);
}

TEST_CASE_METHOD(Town, "scaled scenery reaches a landcell that does not list it") {
    const RecordId tree = made.setup({bush}, {post}).id;
    made.scenery(block, 1, 1, {{.model = tree, .frame = at(23, 12), .frequency = 1, .min_scale = 3, .max_scale = 3}});
    check_overhang(*this, "scaled_overhang", CellId::landcell(block, 2, 1), 0.5);
}

TEST_CASE_METHOD(Town, "a tall post reaches the room above, which does not list it") {
    const CellId cellar = made.room(block, {56, 56, 0}, {64, 64, 3});
    const CellId loft = made.room(block, {56, 56, 3}, {64, 64, 6});
    made.join(cellar, loft);
    made.place(cellar, made.setup({bush}, {{{}, 0.5F, 3}}).id, at(58, 58));
    CHECK(notes().empty());
    made.place(cellar, made.setup({bush}, {post}).id, at(60, 60));
    check_overhang(*this, "shape_overhang", loft, 2);
}

TEST_CASE_METHOD(Town, "a post in a doorway reaches outdoors, where it is not listed") {
    const CellId room = cottage();
    made.place(room, made.setup({bush}, {{{}, 0.5F, 2}}).id, at(57, 56.2F));
    CHECK(notes().empty());
    made.place(room, made.setup({bush}, {{{}, 0.5F, 2}}).id, at(60, 56.2F));
    check_overhang(*this, "shape_overhang", CellId::landcell(block, 2, 2), 0.3);
}

TEST_CASE_METHOD(Town, "furniture that touches the plane of an exit is listed outdoors") {
    const CellId room = cottage();
    made.place(room, crate, at(62.5F, 59));
    CHECK(notes().empty());
    made.place(room, crate, at(62.5F, 56.9F));
    const Finding note = AuditedWorld(made).of_kind("furniture_outdoors").at(0);
    CHECK(detail_of<std::vector<CellId>>(note, "landcells") == std::vector{CellId::landcell(block, 2, 2)});
}

TEST_CASE_METHOD(Town, "a room is a vestibule if the next one's far wall is nearer than the player's radius") {
    const CellId hall = made.room(block, {56, 52, 0}, {64, 60, 3});
    const CellId niche = made.room(block, {58, 60, 0}, {62, 60.2F, 3});
    made.join(hall, niche);
    const std::vector<Finding> notes = AuditedWorld(made, {{}, true}).of_kind("vestibule");
    REQUIRE(notes.size() == 1);
    CHECK(notes[0].cell == hall);
    CHECK(detail_of<CellId>(notes[0], "neighbour") == niche);
    CHECK(same_length(detail_of<double>(notes[0], "depth"), 0.26));
    CHECK(same_length(notes[0].origin->y, 59.98));
    CHECK(same_length(notes[0].origin->z, 0.005));
}

TEST_CASE_METHOD(Town, "a plain doorway is no vestibule, since each room's own wall stops the player at its side") {
    made.join(made.room(block, {56, 52, 0}, {64, 60, 3}), made.room(block, {59, 60, 0}, {61, 64, 3}));
    const AuditedWorld audited(made, {{}, true});
    CHECK(audited.of_kind("vestibule").empty());
    CHECK(audited.of_kind("vestibule_edge").size() == 2);
    CHECK(notes().empty());
}

}  // namespace datscope::testing
