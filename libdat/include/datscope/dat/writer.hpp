// Writing a DAT file that the game's other readers open (docs/model/dat-format.md section 8).
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "datscope/dat/dat_file.hpp"

namespace datscope {

/// What the directory will say of a record.
struct NewEntry {
    RecordId id;
    std::uint32_t size = 0;
    std::uint32_t date = 0;  ///< Unix time.
    std::int32_t iteration = 1;
    std::uint16_t pack_version = 2;
};

/// A file to be written. Only its directory is in memory: each record's bytes are asked for in their turn.
struct NewDat {
    DatKind kind = DatKind::portal;
    std::int32_t iteration = 1;     ///< The writer makes the iteration record, so `entries` must not list it.
    std::string banner;             ///< Up to 255 bytes of text for the start of the file, which readers ignore.
    std::vector<NewEntry> entries;  ///< In any order.
    /// Gives exactly `size` bytes. The view may be into `buffer`, and need last only until the next call.
    std::function<Result<ByteView>(const NewEntry& entry, Bytes& buffer)> bytes_of;
};

/// Is given the file's bytes in order, a piece at a time.
using ByteSink = std::function<Result<void>(ByteView)>;

/// Writes with retail's block size, uncompressed. The same contents give the same bytes. An id listed twice, a record
/// over DatFile::max_record_size or a file of 2 GiB fails before anything reaches the sink.
Result<void> write_dat(const NewDat& dat, const ByteSink& sink);

/// The whole file in memory, for DatFile::from_bytes.
Result<Bytes> dat_bytes(const NewDat& dat);
Result<Bytes> dat_bytes(DatKind kind, const std::map<RecordId, Bytes>& records, std::int32_t iteration = 1);

}  // namespace datscope
