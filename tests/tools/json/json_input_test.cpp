#include "tools/json/json_input.hpp"

#include "tests/support/catch.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::tools;
using namespace std::string_literals;

std::string complaint(std::string_view text, const std::function<void(JsonValue)>& read = [](JsonValue) {}) {
    const Result<void> result = visit_json(text, read);
    return result ? "" : result.error().message;
}

Result<std::uint32_t> id_of(std::string_view text) {
    return read_json(text, [](JsonValue value) { return value.id(); });
}

TEST_CASE("a complaint about JSON gives the value's path") {
    const auto radius = [](JsonValue query) { query["mover"]["spheres"].items().back()["radius"].number32(); };
    CHECK(complaint(R"({"mover":{"spheres":[{},{"radius":"big"}]}})", radius) ==
          R"(mover.spheres[1].radius: expected a finite number, found "big")");
    CHECK(complaint(R"({"mover":{"spheres":[{}]}})", radius) == R"(mover.spheres[0]: "radius" is missing)");
    CHECK(complaint("[1]", radius).starts_with("expected an object, found an array"));
    CHECK(complaint("1", radius) == "expected an object, found 1");
}

TEST_CASE("a JSON id is hex in a string or a number of either sign") {
    for (const char* text : {R"("0xA9B40032")", R"("a9b40032")", "2847146034", "-1447821262"}) {
        CHECK(id_of(text).value_or(0) == 0xA9B40032);
    }
    for (const char* text : {R"("0x1A9B40032")", R"("")", "4294967296", "1.5", "1e300", "null"}) {
        CHECK_FALSE(id_of(text).has_value());
    }
}

TEST_CASE("a JSON vector is an array or an object, and a null member is absent") {
    const Result<void> read = visit_json(R"({"a":[1,2,3],"b":{"x":1,"y":2,"z":3},"c":null})", [](JsonValue root) {
        CHECK((root["a"].vector() == Vec3{1, 2, 3}));
        CHECK((root["b"].vector() == Vec3{1, 2, 3}));
        CHECK(root.has("c"));
        CHECK_FALSE(root.find("c").has_value());
    });
    CHECK(read.has_value());
}

TEST_CASE("a number that is not finite is refused by name") {
    for (const char* text :
         {"[NaN]", "[nan]", "[Infinity]", "[-Infinity]", "[-inf]", "[1e999]", "[1e39]", R"(["NaN"])"}) {
        INFO(text);
        CHECK(complaint(text, [](JsonValue list) { list.items()[0].number32(); }).find("finite") != std::string::npos);
    }
}

TEST_CASE("what is not JSON is refused with its place") {
    CHECK(complaint(R"({"a":1)") == "not JSON: it ends before its value does");
    CHECK(complaint("{\n 'a':1}").starts_with("not JSON at line 2, column 2"));
    CHECK(complaint("{}\0{}"s) == "not JSON: it has a zero byte");
    CHECK(complaint("[\xE2\x80").find("not UTF-8") != std::string::npos);
}

TEST_CASE("JSON may nest up to the limit, and brackets in strings do not count") {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    CHECK(complaint(nested(max_json_depth)).empty());
    CHECK(complaint(nested(max_json_depth + 1)).find("nested") != std::string::npos);
    CHECK(complaint("\"\\\"" + nested(1000) + "\"").empty());
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
