#include "libdat/records/reader.hpp"

#include <fmt/core.h>

namespace datscope {
namespace {

/// Windows-1252 is Latin-1 except for the bytes 0x80 to 0x9F.
constexpr std::u16string_view windows_1252_extras =
    u"\u20AC\x0081\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\x008D\u017D\x008F"
    u"\x0090\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\x009D\u017E\u0178";
static_assert(windows_1252_extras.size() == 32);

std::string windows_1252_to_utf8(ByteView bytes) {
    std::u16string letters(bytes.begin(), bytes.end());
    for (char16_t& letter : letters) {
        if (letter >= 0x80 && letter < 0xA0) letter = windows_1252_extras[letter - 0x80U];
    }
    // A path is the standard library's one converter that is not deprecated.
    const std::u8string text = std::filesystem::path(letters).u8string();
    return {text.begin(), text.end()};
}

}  // namespace

std::uint32_t Reader::compressed_uint(const char* field) {
    const std::uint32_t first = u8(field);
    if (first < 0x80) return first;
    const std::uint32_t high = (first & 0x3F) << 8 | u8(field);
    return first < 0xC0 ? high : high << 16 | u16(field);
}

RecordId Reader::packed_id(const char* field, std::uint32_t base) {
    const std::uint32_t first = u16(field);
    return RecordId(base + ((first & 0x8000) == 0 ? first : (first & 0x3FFF) << 16 | u16(field)));
}

std::string Reader::string(const char* field) {
    std::uint32_t length = u16(field);
    if (length == 0xFFFF) length = u32(field);
    const std::size_t size = fitting(length, 1, field);
    ByteView letters(take(size, field), size);
    if (!letters.empty() && letters.back() == 0) letters = letters.first(size - 1);
    pad();
    return windows_1252_to_utf8(letters);
}

void Reader::fail(Cause cause, std::string_view what) {
    if (!problem_) problem_ = Problem{cause, fmt::format("at byte {}, {}", position_, what)};
    skip_rest();
}

void Reader::fail_short(std::size_t size, const char* field) {
    if (!failed()) fail(Cause::short_record, fmt::format("{}: {} bytes needed, {} left", field, size, remaining()));
}

void Reader::fail_count(std::uint64_t count, const char* field) {
    if (failed()) return;
    fail(Cause::short_record, fmt::format("{}: {} cannot fit in the {} bytes left", field, count, remaining()));
}

tl::unexpected<Problem> Reader::error(DatKind dat, RecordId record) const {
    return failure({problem_->cause, problem_->message, dat, record});
}

}  // namespace datscope
