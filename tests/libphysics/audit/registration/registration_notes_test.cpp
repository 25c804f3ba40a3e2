#include "tests/libphysics/audit/town.hpp"
#include "tests/support/catch.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

void check_overhang(const Town& town, std::string_view kind, CellId unlisted, double depth) {
    const AuditedWorld audited(town.made);
    const std::vector<Finding> notes = audited.of_kind(kind);
    REQUIRE(notes.size() == 1);
    CHECK(detail_of<std::vector<CellId>>(notes[0], "unlisted_cells") == std::vector{unlisted});
    CHECK(same_length(detail_of<double>(notes[0], "depth"), depth));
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

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
