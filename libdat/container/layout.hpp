// Where things are in a DAT file (docs/model/dat-format.md section 1), for the reader and the writer.
#pragma once

#include <cstddef>
#include <cstdint>

namespace datscope::layout {

inline constexpr std::uint32_t magic = 0x5442;
inline constexpr std::size_t header_offset = 0x140;
inline constexpr std::size_t header_end = 0x190;
inline constexpr std::size_t pre_tod_header_offset = 0x12C;
inline constexpr std::uint32_t portal_kind = 1;
inline constexpr std::uint32_t cell_kind = 2;
inline constexpr std::uint32_t highres_subset = 0x69466948;  // "HiFi"

inline constexpr std::uint32_t link_size = 4;
inline constexpr std::uint32_t free_block_bit = 0x80000000;

inline constexpr std::size_t max_node_entries = 61;
inline constexpr std::uint16_t compressed_flag = 0x1;

struct StoredHeader {
    std::uint32_t magic, block_size, file_size, kind, subset;
    std::uint32_t first_free_block, last_free_block, free_block_count;
    std::uint32_t root;
    std::uint32_t lru_ends[2], lru_switch;
    std::uint32_t master_map, engine_version, game_version;
    std::uint8_t version_guid[16];
    std::uint32_t minor_version;
};
static_assert(sizeof(StoredHeader) == header_end - header_offset);

struct StoredEntry {
    std::uint16_t flags, pack_version;
    std::uint32_t id, first_block, size, date;
    std::int32_t iteration;
};

struct StoredNode {
    std::uint32_t branches[max_node_entries + 1];
    std::uint32_t count;
    StoredEntry entries[max_node_entries];
};
static_assert(sizeof(StoredNode) == 1716);

}  // namespace datscope::layout
