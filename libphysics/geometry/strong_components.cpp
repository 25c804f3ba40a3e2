#include "libphysics/geometry/strong_components.hpp"

#include <algorithm>
#include <numeric>

namespace datscope {

// Tarjan's algorithm, with a stack of its own, since a floor's graph is a million nodes deep.
std::vector<std::uint32_t> strong_components(std::size_t nodes, std::span<const Link> links) {
    std::vector<std::uint32_t> first(nodes + 1);
    for (const Link& link : links) ++first[link.from + 1];
    std::partial_sum(first.begin(), first.end(), first.begin());
    std::vector<std::uint32_t> next = first;
    std::vector<std::uint32_t> targets(links.size());
    for (const Link& link : links) targets[next[link.from]++] = link.to;
    next = first;

    constexpr std::uint32_t unset = UINT32_MAX;
    std::vector<std::uint32_t> component(nodes, unset), order(nodes, unset), low(nodes), path, open;
    std::uint32_t visited = 0, closed = 0;
    const auto enter = [&](std::uint32_t node) {
        low[node] = order[node] = visited++;
        path.push_back(node);
        open.push_back(node);
    };
    for (std::uint32_t root = 0; root < nodes; ++root) {
        if (order[root] == unset) enter(root);
        while (!path.empty()) {
            const std::uint32_t node = path.back();
            if (next[node] < first[node + 1]) {
                const std::uint32_t target = targets[next[node]++];
                if (order[target] == unset) {
                    enter(target);
                } else if (component[target] == unset) {
                    low[node] = std::min(low[node], order[target]);
                }
                continue;
            }
            path.pop_back();
            if (!path.empty()) low[path.back()] = std::min(low[path.back()], low[node]);
            if (low[node] != order[node]) continue;
            for (; component[node] == unset; open.pop_back()) component[open.back()] = closed;
            ++closed;
        }
    }
    return component;
}

}  // namespace datscope
