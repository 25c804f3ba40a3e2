#include "tools/json/utf8.hpp"

#include <utf8.h>

#include <iterator>

namespace datscope::tools {

std::string valid_utf8(std::string bytes) {
    // Some versions of utfcpp throw if the text ends inside a character, so it is given a last one to end on.
    bytes += ' ';
    std::string valid;
    utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(valid));
    valid.pop_back();
    return valid;
}

}  // namespace datscope::tools
