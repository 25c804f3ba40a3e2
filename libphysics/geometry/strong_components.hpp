// Which places of a graph lead to one another both ways.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace datscope {

struct Link {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
};

/// The number of each node's component. They count from 0, and no link leads to a higher one.
std::vector<std::uint32_t> strong_components(std::size_t nodes, std::span<const Link> links);

}  // namespace datscope
