// The installed reader of places. tests/commands/test_at.py tries every spelling of tests/spellings.json.
#include "datscope/physics/place_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

TEST_CASE("a pasted line is read, and written back as the game takes it") {
    const World world(WorldBuilder().dats());
    const PastedPlace place =
        read_place(world, "Your location is: 0xA9B40019 [84.000000 7.100000 94.005000] 0 0 0 1").value();
    CHECK(place.cell_stated);
    CHECK(place.notes.empty());
    CHECK(teleloc(place.position) ==
          "@teleloc 0xA9B40019 [84.000000 7.100000 94.004997] 0.000000 0.000000 0.000000 1.000000");
    CHECK(to_string(map_coordinates_of(LandblockId(0xA9B4), place.position.frame.origin)) == "42.1N, 33.6E");
    CHECK(read_place(world, "by the well").error().cause == Cause::bad_input);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
