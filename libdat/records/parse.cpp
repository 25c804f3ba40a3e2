#include "datscope/dat/parse.hpp"

#include <fmt/core.h>

#include "libdat/records/bodies.hpp"

namespace datscope {

template <class Record>
Result<void> parse_into(Record& record, RecordId id, ByteView bytes) {
    Reader in(bytes);
    record.id = id;
    const RecordId stored_id = in.id("id");
    if (stored_id != id && !in.failed()) {
        return failure({Cause::wrong_id, "it holds the bytes of " + to_string(stored_id), Record::dat, id});
    }
    read_body(in, record);
    if (in.failed()) return in.error(Record::dat, id);
    record.trailing_bytes = static_cast<std::uint32_t>(in.remaining());
    return {};
}

template <class Record>
Result<Record> parse(RecordId id, ByteView bytes) {
    Record record;
    if (const Result<void> parsed = parse_into(record, id, bytes); !parsed) return failure(parsed.error());
    return record;
}

template <class Record>
Result<Record> load(const DatPair& dats, RecordId id) {
    const DatFile& file = dats.file(Record::dat);
    const Result<std::optional<Entry>> entry = file.find(id);
    if (!entry) return failure(entry.error());
    if (!*entry) return failure({Cause::missing_record, "the file has no such record", Record::dat, id});
    Bytes buffer;
    const Result<ByteView> bytes = file.read(**entry, buffer);
    if (!bytes) return failure(bytes.error());
    return parse<Record>(id, *bytes);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define DATSCOPE_INSTANTIATE(Record)                               \
    template Result<void> parse_into(Record&, RecordId, ByteView); \
    template Result<Record> parse(RecordId, ByteView);             \
    template Result<Record> load(const DatPair&, RecordId)
// NOLINTEND(bugprone-macro-parentheses)

DATSCOPE_INSTANTIATE(GfxObj);
DATSCOPE_INSTANTIATE(Setup);
DATSCOPE_INSTANTIATE(Animation);
DATSCOPE_INSTANTIATE(Environment);
DATSCOPE_INSTANTIATE(Scene);
DATSCOPE_INSTANTIATE(Region);
DATSCOPE_INSTANTIATE(LandBlock);
DATSCOPE_INSTANTIATE(LandBlockInfo);
DATSCOPE_INSTANTIATE(EnvCell);
DATSCOPE_INSTANTIATE(DegradeTable);
DATSCOPE_INSTANTIATE(MotionTable);

namespace {

template <class Record>
Result<AnyRecord> parse_as(RecordId id, ByteView bytes) {
    Result<AnyRecord> any = AnyRecord(std::in_place_type<Record>);
    if (const Result<void> parsed = parse_into(std::get<Record>(*any), id, bytes); !parsed)
        return failure(parsed.error());
    return any;
}

}  // namespace

Result<AnyRecord> parse_any(DatKind dat, RecordId id, ByteView bytes) {
    switch (type_of(dat, id)) {
        case RecordType::gfxobj: return parse_as<GfxObj>(id, bytes);
        case RecordType::setup: return parse_as<Setup>(id, bytes);
        case RecordType::animation: return parse_as<Animation>(id, bytes);
        case RecordType::environment: return parse_as<Environment>(id, bytes);
        case RecordType::scene: return parse_as<Scene>(id, bytes);
        case RecordType::region: return parse_as<Region>(id, bytes);
        case RecordType::landblock: return parse_as<LandBlock>(id, bytes);
        case RecordType::landblockinfo: return parse_as<LandBlockInfo>(id, bytes);
        case RecordType::envcell: return parse_as<EnvCell>(id, bytes);
        case RecordType::degrade_table: return parse_as<DegradeTable>(id, bytes);
        case RecordType::iteration:
        case RecordType::other: break;
    }
    if (is_motion_table(dat, id)) return failure({Cause::bad_input, "parse_motion_table reads it", dat, id});
    return failure(
        {Cause::bad_input, fmt::format("its type, {}, has no part in collision", type_name(dat, id)), dat, id});
}

std::optional<Problem> trailing_bytes_problem(DatKind dat, const RecordBase& record) {
    if (record.trailing_bytes == 0) return std::nullopt;
    return Problem{Cause::trailing_bytes, fmt::format("{} bytes are left after its last field", record.trailing_bytes),
                   dat, record.id, Severity::warning};
}

}  // namespace datscope
