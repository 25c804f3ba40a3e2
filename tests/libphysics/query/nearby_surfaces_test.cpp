#include "libphysics/query/nearby_surfaces.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::testing;

constexpr LandblockId block(0x1010);
constexpr CellId open_ground = CellId::landcell(block, 1, 1);

TEST_CASE("each kind of shape is measured to its surface, scaled, and invisible ones are marked") {
    WorldBuilder made;
    const RecordId crate = made.box({-1, -1, 0}, {1, 1, 1}).id;
    const RecordId look = made.drawn_box({-1, -1, 0}, {1, 1, 1}).id;
    Setup& doubled = made.setup({crate});
    doubled.scales = {{1, 1, 2}};
    made.place(block, doubled.id, at(33, 30, 0, 90));
    made.place(block, made.setup({look}, {{{0, 0, 0}, 0.5F, 3}}).id, at(30, 32));
    const RecordId marker = made.drawn_box({-1, -1, 0}, {1, 1, 1}).id;
    made.degrade(marker, marker).levels.front().max_distance = 0;
    made.place(block, made.setup({marker}, {}, {{{0, 0, 0}, 1}}).id, at(30, 30, 4));
    made.place(block, look, at(30, 30));
    const World world(made.dats());
    CellLocator cells(world);

    const NearbySurfaces around = look_around(cells, {open_ground, at(30, 30, 1)}, 5);
    REQUIRE(around.nearby.size() == 3);
    CHECK(around.nearby[0].distance == Approx(1));
    CHECK(around.nearby[0].normal.x == Approx(-1));
    CHECK(around.nearby[1].distance == Approx(1.5));
    CHECK_FALSE(around.nearby[1].invisible);
    CHECK(around.nearby[2].distance == Approx(2));
    CHECK(around.nearby[2].invisible);
    REQUIRE(around.above.size() == 2);
    CHECK(around.above[0].point.z == Approx(3));
    CHECK(around.above[1].point.z == Approx(5));
    REQUIRE(around.below.size() == 1);
    CHECK(around.below[0].obstacle.channel == Channel::terrain);

    CHECK(look_around(cells, {open_ground, at(30, 30, 1)}, 1.2).nearby.size() == 1);
    CHECK(look_around(cells, {open_ground, at(31.25F, 30, 1)}, 0).nearby.at(0).distance == Approx(-0.25));
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
