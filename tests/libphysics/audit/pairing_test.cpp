#include <algorithm>
#include <map>
#include <random>

#include "libphysics/audit/point_index.hpp"
#include "libphysics/audit/snapshot/snapshot_audit.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {

using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;
using KindCounts = std::map<std::string, int>;

constexpr LandblockId block(0x1010);

std::vector<GroupedPoint> scattered(std::size_t count, double extent, unsigned seed) {
    std::mt19937 random(seed);
    const auto length = [&] { return extent * static_cast<double>(random()) / std::mt19937::max(); };
    std::vector<GroupedPoint> points(count);
    for (GroupedPoint& point : points) point = {random() % 2, DVec3{length(), length(), length()}};
    return points;
}

TEST_CASE("Pairing nearest first gives what sorting all pairs by distance does") {
    const auto fits = [](std::size_t left, std::size_t right) { return (left + right) % 5 != 0; };
    for (unsigned seed = 0; seed < 20; ++seed) {
        const std::vector<GroupedPoint> left = scattered(60, 20, seed);
        const std::vector<GroupedPoint> right = scattered(50, 20, seed + 100);
        std::multimap<double, std::pair<std::size_t, std::size_t>> by_distance;
        for (std::size_t a = 0; a < left.size(); ++a) {
            for (std::size_t b = 0; b < right.size(); ++b) {
                const double distance = glm::distance(left[a].point, right[b].point);
                if (left[a].group == right[b].group && fits(a, b) && distance <= 5)
                    by_distance.insert({distance, {a, b}});
            }
        }
        Pairs expected;
        for (const auto& entry : by_distance) {
            const auto shares_a_point = [&](const auto& pair) {
                return pair.first == entry.second.first || pair.second == entry.second.second;
            };
            if (std::ranges::none_of(expected, shares_a_point)) expected.push_back(entry.second);
        }
        Pairs found = pair_nearest_first(left, right, 5, fits);
        std::ranges::sort(expected);
        std::ranges::sort(found);
        CHECK(found == expected);
    }
}

TEST_CASE("Pairing a crowd weighs only a few candidates for each point") {
    constexpr std::size_t count = 4000;
    for (const double extent : {0.0, 2.0}) {
        std::size_t weighed = 0;
        const auto fits = [&](std::size_t, std::size_t) { return ++weighed > 0; };
        CHECK(pair_nearest_first(scattered(count, extent, 1), scattered(count, 2, 2), 5, fits).size() > count * 9 / 10);
        CHECK(weighed < 60 * count);
    }
}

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
    audit.finish({}, [&](const Finding& finding) { ++counts[std::string(finding.kind)]; });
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

}  // namespace
}  // namespace datscope::testing
