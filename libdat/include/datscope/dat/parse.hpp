// From bytes to records. Every function is safe on any bytes, and an error names the record, the offset and the field.
#pragma once

#include <variant>

#include "datscope/dat/dat_file.hpp"
#include "datscope/dat/record_type.hpp"
#include "datscope/dat/records.hpp"

namespace datscope {

/// `Record` is one of the alternatives of AnyRecord, or MotionTable.
template <class Record>
Result<Record> parse(RecordId id, ByteView bytes);

/// As `parse`, but over an earlier record whose storage it reuses, for surveys of very many.
template <class Record>
Result<void> parse_into(Record& record, RecordId id, ByteView bytes);

/// Finds, reads and parses a record. One that is not there fails with Cause::missing_record.
template <class Record>
Result<Record> load(const DatPair& dats, RecordId id);

using AnyRecord =
    std::variant<GfxObj, Setup, Animation, Environment, Scene, Region, LandBlock, LandBlockInfo, EnvCell, DegradeTable>;

/// Parses by the type of the id. Fails with Cause::bad_input for a type that has no parser.
Result<AnyRecord> parse_any(DatKind dat, RecordId id, ByteView bytes);

/// The problem to report for a record with bytes left over, if it has any.
std::optional<Problem> trailing_bytes_problem(DatKind dat, const RecordBase& record);

/// A building or static whose frame is not finite costs only itself, and leaves its record readable.
std::optional<Problem> bad_frame_problem(const LandBlockInfo& record);
std::optional<Problem> bad_frame_problem(const EnvCell& record);
inline std::optional<Problem> bad_frame_problem(const RecordBase& /*places_no_object*/) {
    return std::nullopt;
}

}  // namespace datscope
