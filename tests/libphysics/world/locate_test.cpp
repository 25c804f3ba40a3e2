#include "libphysics/world/locate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

constexpr LandblockId block(0x1010);
constexpr LandblockId east_block(0x1110);
constexpr CellId open_ground = CellId::landcell(block, 1, 1);

CellId cell_of(const WorldBuilder& made, CellId stated, const Vec3& point) {
    const World world(made.dats());
    CellLocator cells(world);
    const std::optional<Position> found = locate(cells, stated, {point});
    return found ? found->cell : CellId();
}

TEST_CASE("a point exactly on a floor is in the room above it") {
    WorldBuilder made;
    const CellId lower = made.room(block, {0, 0, 0}, {10, 10, 6});
    const CellId upper = made.room(block, {0, 0, 6}, {10, 10, 12});
    made.join(lower, upper);
    CHECK(cell_of(made, lower, {5, 5, 6}) == upper);
    CHECK(cell_of(made, CellId(block, 0), {5, 5, 6}) == upper);
    // The feet are in one room and the foot's centre in the other, so neither is wrong.
    CHECK(cell_of(made, lower, {5, 5, 5.8F}) == lower);
    CHECK(cell_of(made, upper, {5, 5, 5.8F}) == upper);
}

TEST_CASE("a dungeon's void is no cell, though terrain and another dungeon share its coordinates") {
    WorldBuilder made;
    const CellId room = made.room(block, {0, 0, 0}, {10, 10, 6});
    made.join(room, made.room(block, {10, 0, 0}, {20, 10, 6}));
    const CellId foreign = made.room(east_block, {-170, 0, 0}, {-160, 10, 6});
    made.join(foreign, made.room(east_block, {-160, 0, 0}, {-150, 10, 6}));
    CHECK(cell_of(made, room, {25, 5, 1}) == CellId());
    CHECK(cell_of(made, CellId(block, 0), {25, 5, 1}) == CellId::landcell(block, 1, 0));
}

TEST_CASE("a room that reaches over a landblock's border holds the points there") {
    WorldBuilder made;
    made.land(east_block);
    const CellId hall = made.room(block, {186, 56, 0}, {196, 60, 3});
    made.exit(hall, {187, 56, 0}, {189, 56, 2.5F});
    made.house({hall});
    CHECK(cell_of(made, CellId::landcell(east_block, 0, 2), {2, 58, 0}) == hall);
}

TEST_CASE("a leftover is offered only for a place that names it") {
    WorldBuilder made;
    const CellId leftover = made.room(block, {28, 28, 0}, {34, 34, 3});
    made.exit(leftover, {29, 28, 0}, {31, 28, 2.5F});
    made.info(block).cell_count = 0;
    CHECK(cell_of(made, open_ground, {30, 30, 0}) == open_ground);
    CHECK(cell_of(made, leftover, {30, 30, 0}) == leftover);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
