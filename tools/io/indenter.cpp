#include "tools/io/indenter.hpp"

#include <utility>

namespace datscope::tools {

std::string JsonIndenter::indent(std::string_view compact) {
    std::string out;
    for (const char next : compact) {
        if (!in_string_) {
            put_outside_string(next, out);
            continue;
        }
        out += next;
        in_string_ = escaped_ || next != '"';
        escaped_ = !escaped_ && next == '\\';
    }
    return out;
}

void JsonIndenter::put_outside_string(char next, std::string& out) {
    const bool closes = next == '}' || next == ']';
    const char opened = std::exchange(just_opened_, 0);
    if (short_arrays_ && opened == '[' && (next == '-' || (next >= '0' && next <= '9'))) in_short_array_ = true;
    if (closes) --depth_;
    // An empty pair of brackets stays together.
    if (closes != (opened != 0) && !in_short_array_) new_line(out);
    if (closes) in_short_array_ = false;

    out += next;
    if (next == '{' || next == '[') {
        just_opened_ = next;
        ++depth_;
    } else if (next == ':' || (next == ',' && in_short_array_)) {
        out += ' ';
    } else if (next == ',') {
        new_line(out);
    }
    in_string_ = next == '"';
}

void JsonIndenter::new_line(std::string& out) const {
    out += '\n';
    out.append(2 * depth_, ' ');
}

}  // namespace datscope::tools
