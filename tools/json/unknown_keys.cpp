#include "tools/json/unknown_keys.hpp"

#include <algorithm>
#include <vector>

#include "libdat/support/text.hpp"

namespace datscope::tools {
namespace {

std::string letters_of(std::string_view name) {
    constexpr std::size_t longest_compared = 64;
    std::string letters = lower_case(name.substr(0, longest_compared));
    std::erase_if(letters, [](char letter) { return letter == '_' || letter == '-'; });
    return letters;
}

}  // namespace

std::size_t name_distance(std::string_view a, std::string_view b) {
    const std::string from = letters_of(a), to = letters_of(b);
    std::vector cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
    for (std::size_t i = 0; i <= from.size(); ++i) {
        for (std::size_t j = 0; j <= to.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = std::min(
                {cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            const bool exchanged = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
            if (exchanged) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost.back().back();
}

void UnknownKeys::add(const std::string& path, std::string_view key, std::span<const std::string_view> known) {
    const bool has_room = tallies_.size() < max_names || tallies_.contains(path);
    Tally& tally = tallies_[has_room ? path : "..."];
    if (tally.count++ > 0 || !has_room || known.empty()) return;
    tally.nearest = std::ranges::min(known, {}, [&](std::string_view name) { return name_distance(key, name); });
}

}  // namespace datscope::tools
