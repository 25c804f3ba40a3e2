#include "tools/io/indenter.hpp"
#include "tests/support/catch.hpp"

namespace datscope::tools {
namespace {
namespace TEST_FILE {

TEST_CASE("indenting does not depend on where the text is cut") {
    const std::string_view compact = R"({"a":[1,-2],"b":[],"c":[{"d":"\"},["}]})";
    const std::string expected =
        "{\n  \"a\": [1, -2],\n  \"b\": [],\n  \"c\": [\n    {\n      \"d\": \"\\\"},[\"\n    }\n  ]\n}";
    for (std::size_t cut = 0; cut < compact.size(); ++cut) {
        JsonIndenter indenter(true);
        const std::string first = indenter.indent(compact.substr(0, cut));
        CHECK(first + indenter.indent(compact.substr(cut)) == expected);
    }
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::tools
