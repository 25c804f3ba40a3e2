#include <limits>

#include "tests/support/catch.hpp"
#include "tools/openac/fixture.hpp"

namespace datscope::tools {
namespace {
namespace TEST_FILE {

TEST_CASE("floats in fixtures are printed as .NET prints them") {
    CHECK(dotnet_float(94) == "94");
    CHECK(dotnet_float(0) == "0");
    CHECK(dotnet_float(-0.0F) == "-0");
    CHECK(dotnet_float(0.0001F) == "0.0001");
    CHECK(dotnet_float(0.00012937472F) == "0.00012937472");
    CHECK(dotnet_float(9.9999e-5F) == "9.9999E-05");
    CHECK(dotnet_float(-1e-5F) == "-1E-05");
    CHECK(dotnet_float(123456789.0F) == "123456790");
    CHECK(dotnet_float(1e9F) == "1E+09");
    CHECK(dotnet_float(-std::numeric_limits<float>::infinity()) == "\"-Infinity\"");
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::tools
