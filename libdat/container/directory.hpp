// The B-tree of a DAT's entries, read node by node as it is needed.
#pragma once

#include "libdat/container/blocks.hpp"

namespace datscope {

/// Visits the entries from `first` to `last` inclusive, ascending, and adds the number of nodes read to `nodes_read`.
/// Each node is checked when it is reached.
Result<void> walk_directory(const Blocks& blocks, std::uint32_t root, RecordId first, RecordId last,
                            const std::function<void(const Entry&)>& visit, std::uint64_t& nodes_read);

}  // namespace datscope
