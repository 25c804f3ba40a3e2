#include "libdat/container/directory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace datscope {
namespace {

constexpr int max_depth = 64;
/// DatReaderWriter leaves this filler where retail has 0.
constexpr std::uint32_t uninitialised = 0xCDCDCDCD;

/// The ids that a subtree may hold, both ends excluded.
struct OpenRange {
    std::int64_t above = -1;
    std::int64_t below = std::int64_t{1} << 32;
};

Entry to_entry(const layout::StoredEntry& stored) {
    return {RecordId(stored.id),
            stored.first_block,
            stored.size,
            stored.date,
            stored.iteration,
            stored.pack_version,
            (stored.flags & layout::compressed_flag) != 0};
}

struct Walk {
    const Blocks& blocks;
    std::uint32_t first;
    std::uint32_t last;
    const std::function<void(const Entry&)>& visit;
    std::uint64_t& nodes_read;
    /// A node with entries fits only one range, so only an empty one can be reached twice unnoticed.
    std::set<std::uint32_t> empty_nodes;

    /// What is wrong with the node, or null.
    const char* read_node(std::uint32_t offset, OpenRange range, layout::StoredNode& node) {
        ++nodes_read;
        // DatReaderWriter's nodes are four bytes longer, so the last link may lead on.
        const ChainFault fault = blocks.follow(offset, sizeof(node), reinterpret_cast<std::uint8_t*>(&node));
        if (fault != ChainFault::none && fault != ChainFault::runs_on) return describe(fault);
        if (node.count > layout::max_node_entries) return "it counts more than 61 entries";
        if (node.count == 0) return empty_nodes.insert(offset).second ? nullptr : "it is reached twice";

        std::int64_t previous = range.above;
        bool ascending = true;
        for (std::uint32_t i = 0; i < node.count; ++i) {
            ascending &= previous < node.entries[i].id;
            previous = node.entries[i].id;
        }
        return ascending && previous < range.below ? nullptr : "its ids are out of order, or it is reached twice";
    }

    Result<void> descend(std::uint32_t offset, OpenRange range, int depth) {
        layout::StoredNode node;
        const char* fault = depth > max_depth ? "it is more than 64 levels deep" : read_node(offset, range, node);
        if (fault != nullptr) {
            return failure(Cause::bad_directory,
                           fmt::format("the directory node at 0x{:X}: {}; restore the file", offset, fault));
        }

        const bool is_leaf = node.branches[0] == 0 || node.branches[0] == uninitialised;
        const std::span entries(node.entries, node.count);
        const auto start = std::ranges::lower_bound(entries, first, {}, &layout::StoredEntry::id);
        for (auto i = static_cast<std::size_t>(start - entries.begin());; ++i) {
            const OpenRange between{i == 0 ? range.above : entries[i - 1].id,
                                    i == entries.size() ? range.below : entries[i].id};
            if (!is_leaf && between.below > first && between.above < last) {
                if (Result<void> done = descend(node.branches[i], between, depth + 1); !done) return done;
            }
            if (i == entries.size() || entries[i].id > last) return {};
            visit(to_entry(entries[i]));
        }
    }
};

}  // namespace

Result<void> walk_directory(const Blocks& blocks, std::uint32_t root, RecordId first, RecordId last,
                            const std::function<void(const Entry&)>& visit, std::uint64_t& nodes_read) {
    if (root == 0) return {};
    return Walk{blocks, first.value(), last.value(), visit, nodes_read}.descend(root, {}, 1);
}

}  // namespace datscope
