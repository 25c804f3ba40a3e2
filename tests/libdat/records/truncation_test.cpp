// Under AddressSanitizer these also show that no reader looks past the end of its bytes.
#include <map>

#include "datscope/dat/parse.hpp"
#include "datscope/dat/references.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/stored_bytes.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

/// Calls `test` with records of the formats pair, up to a number of bytes of each type. Gives the number of types.
template <class Wanted, class Test>
std::size_t for_samples(const Wanted& wanted, const Test& test) {
    constexpr std::size_t bytes_of_each_type = 12'000;
    const DatPair dats = formats_pair();
    std::map<std::string_view, std::size_t> taken;
    for (const DatKind dat : {DatKind::portal, DatKind::cell}) {
        // From the end, where the records with the rarest shapes are.
        const std::vector<Entry> entries = dats.file(dat).entries().value();
        for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
            if (!wanted(dat, entry->id)) continue;
            const Bytes bytes = bytes_of(dats.file(dat), *entry);
            const std::string_view type = type_name(dat, entry->id);
            if (bytes.size() + (taken.contains(type) ? taken[type] : 0) > bytes_of_each_type) continue;
            taken[type] += bytes.size();
            INFO(to_string(entry->id));
            test(dat, entry->id, bytes);
        }
    }
    return taken.size();
}

/// In an allocation of exactly that size.
Bytes beginning_of(const Bytes& bytes, std::size_t size) {
    return {bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(size)};
}

bool has_parser(DatKind dat, RecordId id) {
    return type_of(dat, id) <= RecordType::degrade_table;
}

TEST_CASE("every truncation of a record is a short_record that names it") {
    const std::size_t types = for_samples(has_parser, [](DatKind dat, RecordId id, const Bytes& bytes) {
        REQUIRE(outcome(parse_any(dat, id, bytes)) == "ok");
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            const Result<AnyRecord> cut = parse_any(dat, id, beginning_of(bytes, size));
            if (cut || cut.error().cause != Cause::short_record || cut.error().record != id || cut.error().dat != dat) {
                FAIL("at " << size << " bytes: " << (cut ? "ok" : to_string(cut.error())));
            }
        }
    });
    CHECK(types == std::variant_size_v<AnyRecord>);
}

TEST_CASE("bytes after a record are counted, and the record stands") {
    for_samples(has_parser, [](DatKind dat, RecordId id, const Bytes& bytes) {
        const AnyRecord record = parse_any(dat, id, packed(bytes, Bytes(5, 0xAB))).value();
        CHECK(std::visit([](const RecordBase& base) { return base.trailing_bytes; }, record) == 5);
    });
}

TEST_CASE("a record under another id is a wrong_id") {
    for_samples(has_parser, [](DatKind dat, RecordId id, Bytes bytes) {
        bytes.at(2) ^= 1U;
        CHECK(outcome(parse_any(dat, id, bytes)) == "wrong_id");
    });
}

TEST_CASE("a truncated drawing or sound record gives all its references or none") {
    const auto leads_on = [](DatKind dat, RecordId id) {
        return !has_parser(dat, id) && has_references(dat, id, Closure::everything);
    };
    const std::size_t types = for_samples(leads_on, [](DatKind dat, RecordId id, const Bytes& bytes) {
        const References all = references_of(dat, id, bytes, Closure::everything, nullptr).value();
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            const auto cut = references_of(dat, id, beginning_of(bytes, size), Closure::everything, nullptr);
            if (cut ? *cut != all : cut.error().cause != Cause::short_record) FAIL("at " << size << " bytes");
        }
    });
    CHECK(types == 8);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
