#include <algorithm>
#include <map>
#include <random>

#include "libphysics/audit/snapshot/snapshot_audit.hpp"
#include "libphysics/geometry/point_index.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

using KindCounts = std::map<std::string, int>;

constexpr LandblockId block(0x1010);

SnapshotObject line_for(const Object& object) {
    return {.landblock = block,
            .center = block,
            .model = object.model_id,
            .frame = object.frame.frame(),
            .shapes = shapes_of(object),
            .cells = object.cells};
}

KindCounts audit(const World& world, std::vector<SnapshotObject> lines, std::size_t batch_size = 1000) {
    SnapshotAudit audit(world, batch_size);
    audit.add_landblock(block, dat_object_kinds);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        lines[index].line = index + 1;
        REQUIRE(audit.add(lines[index]));
    }
    KindCounts counts;
    audit.finish({}, [&](const Finding& finding) { ++counts[std::string(name_of(finding.kind))]; });
    return counts;
}

TEST_CASE("Of objects in one place, each line takes the one that it is right about") {
    WorldBuilder made;
    const RecordId crate = made.box({0, 0, 0}, {1, 1, 1}).id;
    made.place(made.room(block, {0, 0, 0}, {10, 10, 3}), crate, at(5, 5));
    made.place(made.room(block, {10, 0, 0}, {20, 10, 3}), crate, at(5, 5));
    const World world(made.dats());
    const auto retail = world.objects(block);

    for (const Object& object : retail->objects) {
        SnapshotObject terse = line_for(object);
        terse.cells.reset();
        for (const std::size_t batch_size : {1U, 1000U})
            CHECK(audit(world, {terse, line_for(object)}, batch_size).empty());
    }
}

TEST_CASE("The findings do not depend on how many lines are held at once") {
    WorldBuilder made;
    const RecordId crate = made.box({0, 0, 0}, {1, 1, 1}).id;
    for (int index = 0; index < 16; ++index) made.place(block, crate, at(static_cast<float>(12 * index), 96));
    const World world(made.dats());
    std::vector<SnapshotObject> lines;
    for (const Object& object : world.objects(block)->objects) lines.push_back(line_for(object));
    lines.push_back(lines[0]);
    lines[1].frame.origin.x += 1;
    lines[2].frame.origin.y += 6;
    // Both lie on a seam of the positions taken modulo 192, and are moved a hair across it.
    lines[8].frame.origin.x += 191.995F;
    lines[9].frame.origin.y += 191.995F;

    const KindCounts expected{
        {"duplicate_object", 1}, {"misplaced", 1}, {"missing_object", 1}, {"phantom_object", 1}, {"stale_frame", 2}};
    for (const std::size_t batch_size : {1U, 3U, 1000U}) CHECK(audit(world, lines, batch_size) == expected);
}

TEST_CASE("Thousands of objects of one model in a few metres are each paired with their own line") {
    constexpr int side = 70;
    WorldBuilder made;
    const RecordId crate = made.box({0, 0, 0}, {1, 1, 1}).id;
    for (int x = 0; x < side; ++x) {
        for (int y = 0; y < side; ++y)
            made.place(block, crate, at(30 + static_cast<float>(x) / 20, 30 + static_cast<float>(y) / 20));
    }
    const World world(made.dats());
    const auto audit_moved = [&](const Vec3& shift) {
        std::vector<SnapshotObject> lines;
        for (const Object& object : world.objects(block)->objects) {
            lines.push_back(line_for(object));
            lines.back().frame.origin = narrow(wide(object.frame.origin()) + wide(shift));
        }
        return audit(world, lines);
    };

    CHECK(audit_moved({}).empty());
    CHECK(audit_moved({0, 0, 1}) == KindCounts{{"misplaced", side * side}});
    CHECK(audit_moved({192, 0, 0}) == KindCounts{{"stale_frame", side * side}});
}

TEST_CASE("A second building's shapes are a fault only if it has taken the place of the first") {
    WorldBuilder made;
    const RecordId shell = made.box({0, 0, 0}, {3, 3, 3}).id;
    made.building(block, shell, at(30, 30));
    made.building(block, shell, at(40, 40));
    const World world(made.dats());
    const auto retail = world.objects(block);
    const SnapshotObject first = line_for(retail->objects[0]);
    const SnapshotObject second = line_for(retail->objects[1]);

    CHECK(audit(world, {first}).empty());
    CHECK(audit(world, {first, second}).empty());
    CHECK(audit(world, {second}) == KindCounts{{"missing_object", 1}, {"phantom_shape", 1}});
}

TEST_CASE("The furniture of a leftover room is never missing") {
    WorldBuilder made;
    const RecordId crate = made.box({0, 0, 0}, {1, 1, 1}).id;
    made.place(made.room(block, {0, 0, 0}, {10, 10, 3}), crate, at(5, 5));
    CHECK(audit(World(made.dats()), {}) == KindCounts{{"missing_object", 1}});
    made.info(block).cell_count = 0;
    CHECK(audit(World(made.dats()), {}).empty());
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
