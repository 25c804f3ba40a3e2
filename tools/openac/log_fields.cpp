#include "tools/openac/log_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "libdat/support/text.hpp"

namespace datscope::tools {
namespace {

std::string_view without_leading_spaces(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

}  // namespace

std::string_view without_colours(std::string_view line, std::string& storage) {
    constexpr std::string_view introducer = "\x1B[";
    if (line.find(introducer) == std::string_view::npos) return line;
    storage.clear();
    for (std::size_t start = 0; (start = line.find(introducer)) != std::string_view::npos;) {
        storage += line.substr(0, start);
        const std::size_t last = line.find_first_not_of("0123456789;?", start + introducer.size());
        line = last == std::string_view::npos ? "" : line.substr(last + 1);
    }
    return storage += line;
}

std::optional<std::string_view> LogFields::after(std::string_view key) const {
    for (std::size_t at = text_.find(key); at != std::string_view::npos; at = text_.find(key, at + 1)) {
        if (at == 0 || text_[at - 1] == ' ' || text_[at - 1] == '\t') return text_.substr(at + key.size());
    }
    return std::nullopt;
}

void LogFields::reject(std::string_view key, std::string_view expected, std::string_view found) {
    if (complaint_) return;
    complaint_ = has(key) ? fmt::format("expected {}{}, found '{}'", key, expected, excerpt(found))
                          : fmt::format("{} is missing", key);
}

void LogFields::expect(std::initializer_list<std::string_view> keys) {
    if (std::ranges::none_of(keys, [&](std::string_view key) { return has(key); })) reject(*keys.begin(), {}, {});
}

std::string_view LogFields::word(std::string_view key) {
    const std::string_view rest = after(key).value_or("");
    const std::string_view value = rest.substr(0, rest.find_first_of(" \t"));
    if (value.empty()) reject(key, "VALUE", value);
    return value;
}

std::uint32_t LogFields::hex(std::string_view key) {
    const std::string_view text = word(key);
    const std::optional<std::uint32_t> value = parse_hex(text);
    if (!value) reject(key, "0xID", text);
    return value.value_or(0);
}

std::uint32_t LogFields::count(std::string_view key) {
    const std::string_view text = word(key);
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) reject(key, "COUNT", text);
    return value;
}

float LogFields::number(std::string_view key) {
    const std::string_view text = word(key);
    const std::optional<float> value = parse_float(text);
    if (!value) reject(key, "NUMBER", text);
    return value.value_or(0);
}

Vec3 LogFields::vector(std::string_view key) {
    const std::string_view whole = after(key).value_or("");
    std::string_view rest = whole;
    std::array<float, 3> values{};
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
        const std::size_t end = rest.find(axis + 1 < values.size() ? ',' : ')', 1);
        const bool delimited = end != std::string_view::npos && (axis > 0 || rest.front() == '(');
        const std::optional<float> value =
            delimited ? parse_float(without_leading_spaces(rest.substr(1, end - 1))) : std::nullopt;
        if (!value) {
            reject(key, "(X,Y,Z)", whole.substr(0, whole.find(' ')));
            return {};
        }
        values[axis] = *value;
        rest.remove_prefix(end);
    }
    return {values[0], values[1], values[2]};
}

std::size_t LogFields::choice(std::string_view key, std::span<const std::string_view> names) {
    const std::string_view text = word(key);
    const auto found = std::ranges::find(names, text);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    reject(key, joined(names, "|"), text);
    return 0;
}

Result<void> LogFields::outcome() const {
    if (complaint_) return failure(Cause::bad_input, *complaint_);
    return {};
}

}  // namespace datscope::tools
