#include "tools/json/printable.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <iterator>

namespace datscope::tools {
namespace {

/// The characters by which text could act on a terminal, or reorder what stands around it.
bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x061C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

std::string with_controls_spelt(std::string_view bytes, bool keeps_line_ends) {
    // Some versions of utfcpp throw if the text ends inside a character, so it is given a last one to end on.
    const std::string padded = std::string(bytes) + ' ';
    std::string valid;
    utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid));
    valid.pop_back();

    std::string text;
    for (auto next = valid.begin(); next != valid.end();) {
        const auto start = next;
        const std::uint32_t code = utf8::unchecked::next(next);
        if (is_control(code) && !(keeps_line_ends && code == '\n')) {
            text += fmt::format("\\u{:04X}", code);
        } else {
            text.append(start, next);
        }
    }
    return text;
}

}  // namespace

std::string printable_line(std::string_view bytes) {
    return with_controls_spelt(bytes, false);
}

std::string printable(std::string_view bytes) {
    return with_controls_spelt(bytes, true);
}

}  // namespace datscope::tools
