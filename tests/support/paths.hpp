// Where the tests find their data.
#pragma once

#include <filesystem>
#include <string_view>

namespace datscope::testing {

/// A file or folder of the repository, such as "examples/hamlet".
std::filesystem::path source_path(std::string_view relative);

}  // namespace datscope::testing
