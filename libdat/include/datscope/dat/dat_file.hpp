// Reading the container: header, directory and the bytes of records.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "datscope/dat/ids.hpp"
#include "datscope/dat/problem.hpp"

namespace datscope {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

struct DatHeader {
    std::uint32_t block_size = 0;  ///< The link included.
    std::uint32_t file_size = 0;
    std::uint32_t kind = 0;
    std::uint32_t subset = 0;
    std::uint32_t first_free_block = 0;
    std::uint32_t last_free_block = 0;
    std::uint32_t free_block_count = 0;
    std::uint32_t root = 0;  ///< Offset of the root directory node; 0 in a file without entries.
    std::uint32_t master_map = 0;
    std::uint32_t engine_version = 0;
    std::uint32_t game_version = 0;
    std::uint32_t minor_version = 0;
};

/// A line of the directory.
struct Entry {
    RecordId id;
    std::uint32_t first_block = 0;
    std::uint32_t size = 0;  ///< As stored, so before inflating.
    std::uint32_t date = 0;  ///< Unix time.
    std::int32_t iteration = 0;
    std::uint16_t pack_version = 0;
    bool compressed = false;
};

/// One DAT file, opened read-only. Opening reads only the header; a damaged directory node is reported by the call
/// that reaches it. Safe on any bytes. Copies share the file, and any number of threads may use it.
class DatFile {
public:
    static constexpr std::uint32_t max_record_size = 64U << 20;

    static Result<DatFile> open(const std::filesystem::path& path, DatKind kind);
    static Result<DatFile> from_bytes(Bytes bytes, DatKind kind);

    DatKind kind() const;
    const DatHeader& header() const;
    /// The whole file, which can be longer than its header says.
    ByteView bytes() const;
    /// Empty for a file made from bytes.
    const std::filesystem::path& path() const;

    /// Nothing if the directory has no such id.
    Result<std::optional<Entry>> find(RecordId id) const;

    /// Visits the entries from `first` to `last` inclusive in ascending id, reading only the nodes that can hold them.
    Result<void> for_each_entry(RecordId first, RecordId last, const std::function<void(const Entry&)>& visit) const;
    Result<std::vector<Entry>> entries(RecordId first = RecordId(0), RecordId last = RecordId(0xFFFFFFFF)) const;

    /// The record's bytes, inflated. The view is into the file or into `buffer`, and lasts while both are unchanged.
    Result<ByteView> read(const Entry& entry, Bytes& buffer) const;
    /// Fails as `read` would, without copying the bytes of an uncompressed record.
    Result<void> verify(const Entry& entry) const;

    /// The number of patches that the file has had, or nothing if it has no iteration record.
    Result<std::optional<std::int32_t>> iteration() const;

    /// How many directory nodes have been read since the file was opened.
    std::uint64_t directory_nodes_read() const;

private:
    struct State;
    explicit DatFile(std::shared_ptr<const State> state);
    static Result<DatFile> with_header(std::shared_ptr<State> state);

    std::shared_ptr<const State> state_;
};

/// client_portal.dat and client_cell_1.dat.
struct DatPair {
    DatFile portal;
    DatFile cell;

    /// Finds the two files in a folder, whatever the case of their names.
    static Result<DatPair> open(const std::filesystem::path& folder);

    const DatFile& file(DatKind kind) const { return kind == DatKind::portal ? portal : cell; }
};

/// One file of the pair in a folder, whatever the case of its name.
Result<DatFile> open_in_folder(const std::filesystem::path& folder, DatKind kind);

}  // namespace datscope
