// JSON for a terminal, or for a file that people read.
#pragma once

#include <string>
#include <string_view>

namespace datscope::tools {

/// Lays compact JSON out with two spaces for each level. The text may come in pieces cut anywhere.
class JsonIndenter {
public:
    /// With `short_arrays`, an array that starts with a number stays on one line.
    explicit JsonIndenter(bool short_arrays) : short_arrays_(short_arrays) {}

    std::string indent(std::string_view compact);

private:
    void put_outside_string(char next, std::string& out);
    void new_line(std::string& out) const;

    bool short_arrays_;
    std::size_t depth_ = 0;
    char just_opened_ = 0;
    bool in_short_array_ = false;
    bool in_string_ = false;
    bool escaped_ = false;
};

}  // namespace datscope::tools
