#pragma once

#include <string>

namespace datscope::tools {

/// "1.0.0 (commit 1a2b3c4)". In a file of its own, so that a new commit recompiles nothing else.
std::string version_text();

}  // namespace datscope::tools
