#include "libphysics/audit/comparison.hpp"

#include <limits>

#include "libphysics/audit/client_findings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

Shape sphere_at(float x) {
    return {.type = ShapeSource::sphere, .frame = at(x, 0), .radius = 1};
}

std::string verdict(const std::vector<Shape>& retail, const std::vector<Shape>& client) {
    const std::optional<Finding> finding = judge_shapes(Object(), retail, client);
    return std::string(finding ? name_of(finding->kind) : "same");
}

TEST_CASE("points are the same within a centimetre, and never when they are not numbers") {
    CHECK(same_point({100, 0, 0}, {100.009F, 0, 0}));
    CHECK_FALSE(same_point({100, 0, 0}, {100.008F, 0.008F, 0}));
    const Vec3 lost{std::numeric_limits<float>::quiet_NaN(), 0, 0};
    CHECK_FALSE(same_point(lost, lost));
}

TEST_CASE("rotations are the same within half a degree, whatever their sign or length") {
    CHECK(same_rotation(at(0, 0, 0, 90).rotation, at(0, 0, 0, 90.4F).rotation));
    CHECK_FALSE(same_rotation(at(0, 0, 0, 90).rotation, at(0, 0, 0, 90.6F).rotation));
    CHECK(same_rotation({1, 0, 0, 0}, {-0.5F, 0, 0, 0}));
    CHECK_FALSE(same_rotation({1, 0, 0, 0}, {0, 0, 0, 0}));
}

TEST_CASE("shapes are compared in any order, and each is used once") {
    CHECK(verdict({sphere_at(1), sphere_at(2)}, {sphere_at(2), sphere_at(1)}) == "same");
    CHECK(verdict({sphere_at(1)}, {sphere_at(1), sphere_at(1)}) == "phantom_shape");
    CHECK(verdict({sphere_at(1), sphere_at(1)}, {sphere_at(1)}) == "missing_shape");
    CHECK(verdict({sphere_at(1)}, {sphere_at(2)}) == "wrong_shape");
}

TEST_CASE("cells are compared as sets") {
    Object object;
    object.cells = {CellId(1), CellId(2)};
    CHECK_FALSE(judge_cells(object, std::vector{CellId(2), CellId(1), CellId(2)}).has_value());
    const Finding finding = judge_cells(object, std::vector{CellId(3), CellId(1)}).value();
    CHECK(finding.missing == std::vector{CellId(2)});
    CHECK(finding.extra == std::vector{CellId(3)});
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
