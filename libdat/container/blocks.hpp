// Following chains of blocks.
#pragma once

#include <cstring>

#include "datscope/dat/dat_file.hpp"
#include "libdat/container/layout.hpp"

namespace datscope {

enum class ChainFault : std::uint8_t { none, outside_file, free_block, ends_early, runs_on };

constexpr const char* describe(ChainFault fault) {
    switch (fault) {
        case ChainFault::outside_file: return "a block lies outside the file";
        case ChainFault::free_block: return "a block is marked free";
        case ChainFault::ends_early: return "the chain of blocks ends early";
        case ChainFault::runs_on: return "the chain of blocks loops or runs on past the end";
        case ChainFault::none: break;
    }
    return "";
}

struct Blocks {
    ByteView file;  ///< All of it: the client never looks at the size that the header states.
    std::uint32_t block_size = 0;

    std::size_t payload_size() const { return block_size - layout::link_size; }

    /// Checks a chain of `size` bytes, and copies them to `to` unless that is null. The size bounds the walk, so a loop
    /// shows as `runs_on`.
    ChainFault follow(std::uint32_t block, std::size_t size, std::uint8_t* to) const {
        if (size == 0) return ChainFault::none;
        for (;;) {
            const std::size_t taken = size < payload_size() ? size : payload_size();
            if (block < layout::header_end || std::size_t{block} + layout::link_size + taken > file.size()) {
                return ChainFault::outside_file;
            }
            const std::uint8_t* start = file.data() + block;
            std::memcpy(&block, start, layout::link_size);
            if ((block & layout::free_block_bit) != 0) return ChainFault::free_block;
            if (to != nullptr) {
                std::memcpy(to, start + layout::link_size, taken);
                to += taken;
            }
            size -= taken;
            if (size == 0) return block == 0 ? ChainFault::none : ChainFault::runs_on;
            if (block == 0) return ChainFault::ends_early;
        }
    }
};

}  // namespace datscope
