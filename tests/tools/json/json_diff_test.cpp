#include "tools/json/json_diff.hpp"

#include "tests/support/catch.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using Lines = std::vector<std::string>;

Lines differences(std::string_view before, std::string_view after) {
    Lines lines;
    for (const datscope::tools::FieldChange& change : datscope::tools::diff_json(before, after)) {
        lines.push_back(change.path + " " + std::string(change.before) + ">" + std::string(change.after));
    }
    return lines;
}

TEST_CASE("a differing field is named by its path") {
    CHECK(differences(R"({"a":1,"b":{"c":[{"d":2}]}})", R"({"a":1,"b":{"c":[{"d":3}]}})") == Lines{"b.c[0].d 2>3"});
    CHECK(differences(R"({"a":1,"b":null})", R"({"b":{},"c":[]})") == Lines{"a 1>", "b null>{}", "c >[]"});
    CHECK(differences(R"({"a":[{}]})", R"({"a":[{}]})").empty());
}

TEST_CASE("punctuation inside a string is text") {
    CHECK(differences(R"({"a":"},\":[\\","b":1})", R"({"a":"},\":[\\","b":2})") == Lines{"b 1>2"});
}

TEST_CASE("an item put into a list or taken out is one change") {
    CHECK(differences("[1,2,3,4,5]", "[1,2,9,3,4,5]") == Lines{"[2] >9"});
    CHECK(differences("[7,7,7,7,7,7]", "[7,7,7,7,7]") == Lines{"[5] 7>"});
    CHECK(differences("[]", "[[1]]") == Lines{"[0] >[1]"});
}

TEST_CASE("vectors, rotations and BSP trees are compared whole") {
    CHECK(differences(R"({"origin":[1,2,3],"rotation":{"w":1}})", R"({"origin":[1,0,0],"rotation":{"w":0}})") ==
          Lines{"origin [1,2,3]>[1,0,0]", R"(rotation {"w":1}>{"w":0})"});
    const auto deep = [](char leaf) {
        return R"({"cell_bsp":)" + std::string(100'000, '[') + leaf + std::string(100'000, ']') + "}";
    };
    CHECK(differences(deep('1'), deep('2')).size() == 1);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
