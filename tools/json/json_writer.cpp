#include "tools/json/json_writer.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "tools/json/printable.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t longest_number = 24;
constexpr std::string_view hex_digits = "0123456789ABCDEF";

char* put(char* at, std::string_view text) {
    return std::copy(text.begin(), text.end(), at);
}

char* put_float(char* at, float number) {
    if (std::isfinite(number)) return fmt::format_to(at, FMT_COMPILE("{}"), number);
    if (std::isnan(number)) return put(at, "\"NaN\"");
    return put(at, number > 0 ? "\"Infinity\"" : "\"-Infinity\"");
}

}  // namespace

void JsonWriter::grow(std::size_t size) {
    // Memory costs time when it is first touched. So long text takes room for a town's at once, and fills it by steps.
    constexpr std::size_t step = std::size_t{64} << 10, town = std::size_t{4} << 20;
    const std::size_t wanted = size_ + std::max(size, std::clamp(size_, std::size_t{256}, step));
    if (wanted > 4 * step && wanted > buffer_.capacity()) buffer_.reserve(std::max({wanted, 2 * size_, town}));
    buffer_.resize(wanted);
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
    const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    std::string escaped;
    if (!std::ranges::all_of(text, is_plain)) {
        for (const char letter : text) {
            if (letter == '"' || letter == '\\') escaped += '\\';
            escaped += letter;
        }
        escaped = printable_line(escaped);
        text = escaped;
    }
    return end_value(put(put(put(start_value(text.size() + 2), "\""), text), "\""));
}

JsonWriter& JsonWriter::value(const std::vector<CellId>& cells) {
    begin_array();
    for (const CellId cell : cells) hex(cell.value(), 8);
    return end_array();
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
