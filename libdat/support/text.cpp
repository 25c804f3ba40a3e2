#include "libdat/support/text.hpp"

#include <charconv>
#include <cmath>
#include <limits>

namespace datscope {

namespace {

char lowered(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowered);
    return lower;
}

bool same_name(std::string_view a, std::string_view b) {
    while (true) {
        while (a.starts_with('_') || a.starts_with('-')) a.remove_prefix(1);
        while (b.starts_with('_') || b.starts_with('-')) b.remove_prefix(1);
        if (a.empty() || b.empty()) return a.empty() && b.empty();
        if (lowered(a.front()) != lowered(b.front())) return false;
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t max_size = 60;
    std::size_t size = std::min(text.size(), max_size);
    // Not within a character, which has at most three continuation bytes.
    while (size < text.size() && size + 3 > max_size && (text[size] & 0xC0) == 0x80) --size;
    std::string start = std::string(text.substr(0, size)) + (size < text.size() ? "..." : "");
    std::ranges::replace_if(start, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
    return start;
}

std::optional<std::uint32_t> parse_hex(std::string_view text) {
    if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, 16);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::optional<std::uint32_t> parse_decimal(std::string_view text) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    if (number < std::numeric_limits<std::int32_t>::min() || number > std::numeric_limits<std::uint32_t>::max()) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(number);
}

std::optional<float> parse_float(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    float value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::filesystem::path to_path(std::string_view utf8) {
    return {std::u8string(utf8.begin(), utf8.end())};
}

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::optional<std::filesystem::path> find_in_any_case(const std::filesystem::path& folder, std::string_view name) {
    std::error_code error;
    if (std::filesystem::exists(folder / to_path(name), error)) return folder / to_path(name);
    std::optional<std::filesystem::path> found;
    for (std::filesystem::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
        if (lower_case(to_utf8(it->path().filename())) == lower_case(name) && (!found || it->path() < *found)) {
            found = it->path();
        }
    }
    return found;
}

}  // namespace datscope
