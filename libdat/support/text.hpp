// Small things that every reader and writer of text needs. All text is UTF-8, and nothing depends on the locale.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace datscope {

std::string lower_case(std::string_view text);

/// Whether they differ at most in letter case, underscores and hyphens: "step_up", "stepUp" and "StepUp".
bool same_name(std::string_view a, std::string_view b);

/// The start of a user's text, fit for a one-line message: no control characters, and "..." where it is cut. Its other
/// bytes are as given, so whoever prints it must expect some that are not UTF-8.
std::string excerpt(std::string_view text);

/// Text as it is, an enum by its name, and an id or a whole number by its `to_string`.
inline constexpr auto plain_text = []<class Item>(const Item& item) -> std::string {
    using std::to_string;
    if constexpr (std::is_enum_v<Item>)
        return std::string(name_of(item));
    else if constexpr (std::convertible_to<Item, std::string_view>)
        return std::string(item);
    else
        return to_string(item);
};

/// The text of each item, with `separator` between them.
template <class Items, class TextOf = decltype(plain_text)>
std::string joined(const Items& items, std::string_view separator, const TextOf& text_of = {}) {
    std::string text;
    std::string_view before;
    for (const auto& item : items) {
        text.append(before).append(std::invoke(text_of, item));
        before = separator;
    }
    return text;
}

/// For a message that names only the first few: at most `count` of the items.
template <class Items>
auto first_of(const Items& items, std::size_t count) {
    return std::span(items.data(), std::min(items.size(), count));
}

/// Hex digits, with or without 0x, that fit 32 bits.
std::optional<std::uint32_t> parse_hex(std::string_view text);

/// Decimal digits that fit 32 bits. A negative number is an id that has been read as signed.
std::optional<std::uint32_t> parse_decimal(std::string_view text);

/// A decimal number, perhaps with a sign or an exponent, that is finite in 32 bits.
std::optional<float> parse_float(std::string_view text);

/// On Windows a path is not UTF-8.
std::filesystem::path to_path(std::string_view utf8);
std::string to_utf8(const std::filesystem::path& path);

/// The entry of that name in any letter case. The given spelling wins, and then the least, so that the choice never
/// depends on the order of the listing.
std::optional<std::filesystem::path> find_in_any_case(const std::filesystem::path& folder, std::string_view name);

}  // namespace datscope
