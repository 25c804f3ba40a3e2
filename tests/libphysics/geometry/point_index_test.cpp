#include <algorithm>
#include <map>
#include <random>

#include "libphysics/geometry/point_index.hpp"
#include "tests/support/catch.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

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

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
