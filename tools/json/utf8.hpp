// Users' bytes made fit to print.
#pragma once

#include <string>

namespace datscope::tools {

/// Any bytes, with U+FFFD for each sequence that is not UTF-8.
std::string valid_utf8(std::string bytes);

}  // namespace datscope::tools
