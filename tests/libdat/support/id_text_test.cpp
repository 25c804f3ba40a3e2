#include <vector>

#include "datscope/dat/id_text.hpp"
#include "tests/support/catch.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

TEST_CASE("an id is read as people write it") {
    const auto nothing_exists = [](std::uint32_t) { return false; };
    for (const char* text : {"0xA9B40032", "a9b40032", "0XA9B40032,", "2847146034", "-1447821262"}) {
        CHECK(parse_id(text, nothing_exists) == 0xA9B40032);
    }
    CHECK(parse_id("02000001", [](std::uint32_t) { return true; }) == 0x02000001U);
    for (const char* text : {"", "0x", "-", "A9B4003G", "0x1A9B40032", "4294967296", "1.5"})
        CHECK_FALSE(parse_id(text, nothing_exists));
}

TEST_CASE("eight digits take the reading that exists, and are refused if both do") {
    CHECK(parse_id("16781161", [](std::uint32_t id) { return id == 0x01000F69; }) == 0x01000F69U);
    CHECK(parse_id("16781161", [](std::uint32_t id) { return id == 0x16781161; }) == 0x16781161U);
    CHECK(parse_id("16781161", [](std::uint32_t) { return true; }).error().message.find("0x01000F69") !=
          std::string::npos);
}

TEST_CASE("a landblock is read in every spelling in use") {
    for (const char* text :
         {"A9B4", "0xa9b4", "0xA9B40000", "0xA9B4FFFF", "A9B4FFFE", "43444", "2847146034", "0x0000A9B4"}) {
        CHECK(parse_landblock(text) == LandblockId(0xA9B4));
    }
    CHECK(parse_landblock("0007") == LandblockId(0x0007));
    CHECK(parse_landblock("0x0000FFFF") == LandblockId(0x0000));
    for (const char* text : {"", "FFB4", "99999", "Holtburg", "A9B40"}) CHECK_FALSE(parse_landblock(text));
    CHECK(parse_landblocks("AAB3-A9B4") ==
          std::vector{LandblockId(0xA9B3), LandblockId(0xA9B4), LandblockId(0xAAB3), LandblockId(0xAAB4)});
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
