// Users' bytes made fit to print.
#pragma once

#include <string>
#include <string_view>

namespace datscope::tools {

/// Any bytes, with U+FFFD for each sequence that is not UTF-8, and each control character spelt as JSON does: \u001B.
std::string printable_line(std::string_view bytes);
/// The same, but line ends stay.
std::string printable(std::string_view bytes);

}  // namespace datscope::tools
