// Which records two pairs do not share. How a record is stored (blocks, compression, date, iteration) plays no part.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "datscope/dat/dat_file.hpp"

namespace datscope {

/// Something of each of the two things compared.
template <class T>
struct BothSides {
    T a;
    T b;
};

enum class RecordStatus : std::uint8_t {
    added,
    removed,
    changed,
    unreadable,  ///< Both pairs list it, and the bytes of at least one cannot be read.
};

inline constexpr std::array record_statuses{RecordStatus::added, RecordStatus::removed, RecordStatus::changed,
                                            RecordStatus::unreadable};

std::string_view name_of(RecordStatus status);

struct RecordChange {
    RecordId id;
    DatKind dat = DatKind::portal;
    RecordStatus status = RecordStatus::changed;
};

struct RecordDiff {
    std::vector<RecordChange> changes;  ///< The portal file's first, ids ascending.
    std::uint64_t equal = 0;
};

/// Told how many records are done, by one thread at a time.
using RecordProgress = std::function<void(std::size_t done, std::size_t total)>;

/// Compares bytes and parses nothing. What cannot be read goes to that side's sink. Fails on a damaged directory, with
/// the file's path in the message.
Result<RecordDiff> diff_records(BothSides<const DatPair&> dats, BothSides<ProblemSink&> problems, unsigned jobs = 1,
                                const RecordProgress& progress = {});

}  // namespace datscope
