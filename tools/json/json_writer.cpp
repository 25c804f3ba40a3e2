#include "tools/json/json_writer.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "tools/json/utf8.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t longest_number = 24;
constexpr std::string_view hex_digits = "0123456789ABCDEF";

char* put(char* at, std::string_view text) {
    std::memcpy(at, text.data(), text.size());
    return at + text.size();
}

char* put_float(char* at, float number) {
    if (std::isfinite(number)) return fmt::format_to(at, FMT_COMPILE("{}"), number);
    if (std::isnan(number)) return put(at, "\"NaN\"");
    return put(at, number > 0 ? "\"Infinity\"" : "\"-Infinity\"");
}

}  // namespace

void JsonWriter::grow(std::size_t size) {
    buffer_.resize(std::max({2 * buffer_.size(), size_ + size, std::size_t{256}}));
}

std::string JsonWriter::take_text() {
    buffer_.resize(size_);
    size_ = 0;
    return std::exchange(buffer_, {});
}

JsonWriter& JsonWriter::open(char bracket) {
    char* at = start_value(1);
    *at = bracket;
    end_value(at + 1);
    after_value_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    char* at = room(1);
    *at = bracket;
    return end_value(at + 1);
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    return json.empty() ? *this : end_value(put(start_value(json.size()), json));
}

JsonWriter& JsonWriter::integer(std::int64_t number) {
    return end_value(fmt::format_to(start_value(longest_number), FMT_COMPILE("{}"), number));
}

JsonWriter& JsonWriter::hex(std::uint32_t number, int digits) {
    char* at = put(start_value(12), "\"0x");
    for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4) *at++ = hex_digits[number >> shift & 0xF];
    *at++ = '"';
    return end_value(at);
}

JsonWriter& JsonWriter::value(float number) {
    return end_value(put_float(start_value(longest_number), number));
}

JsonWriter& JsonWriter::value(std::string_view text) {
    std::string repaired;
    if (std::ranges::any_of(text, [](char letter) { return (letter & 0x80) != 0; })) {
        repaired = valid_utf8(std::string(text));
        text = repaired;
    }
    char* at = start_value(6 * text.size() + 2);
    *at++ = '"';
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < 0x20) {
            at = put(at, "\\u00");
            *at++ = hex_digits[code >> 4];
            *at++ = hex_digits[code & 0xF];
            continue;
        }
        if (letter == '"' || letter == '\\') *at++ = '\\';
        *at++ = letter;
    }
    *at++ = '"';
    return end_value(at);
}

JsonWriter& JsonWriter::value(const Vec3& vector) {
    char* at = start_value(3 * longest_number + 4);
    at = put_float(put(at, "["), vector.x);
    at = put_float(put(at, ","), vector.y);
    at = put_float(put(at, ","), vector.z);
    return end_value(put(at, "]"));
}

JsonWriter& JsonWriter::value(const Quat& rotation) {
    return begin_object()
        .field("w", rotation.w)
        .field("x", rotation.x)
        .field("y", rotation.y)
        .field("z", rotation.z)
        .end_object();
}

JsonWriter& JsonWriter::value(const Frame& frame) {
    return begin_object().field("origin", frame.origin).field("rotation", frame.rotation).end_object();
}

JsonWriter& JsonWriter::value(const Plane& plane) {
    return begin_object().field("normal", plane.normal).field("d", plane.d).end_object();
}

JsonWriter& JsonWriter::value(const Sphere& sphere) {
    return begin_object().field("center", sphere.center).field("radius", sphere.radius).end_object();
}

}  // namespace datscope::tools
