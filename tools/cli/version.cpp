#include "tools/cli/command.hpp"

namespace datscope::tools {

std::string version_text() {
#ifdef DATSCOPE_COMMIT
    return DATSCOPE_VERSION " (commit " DATSCOPE_COMMIT ")";
#else
    return DATSCOPE_VERSION;
#endif
}

}  // namespace datscope::tools
