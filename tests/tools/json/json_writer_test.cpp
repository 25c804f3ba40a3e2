#include "tools/json/json_writer.hpp"
#include "tests/support/catch.hpp"

namespace datscope::tools {
namespace {
namespace TEST_FILE {

TEST_CASE("any bytes make a valid JSON string") {
    CHECK(JsonWriter().value("a\"\\\n\xC3\xA9").text() == "\"a\\\"\\\\\\u000A\xC3\xA9\"");
    CHECK(JsonWriter().value("\xFF \xE2\x82").text() == "\"\xEF\xBF\xBD \xEF\xBF\xBD\"");
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::tools
