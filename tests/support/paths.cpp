#include "tests/support/paths.hpp"

namespace datscope::testing {

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(DATSCOPE_SOURCE_DIR) / relative;
}

}  // namespace datscope::testing
