// What differs between two lists of shapes, in words.
#pragma once

#include <string>
#include <vector>

#include "libphysics/audit/finding.hpp"

namespace datscope::tools {

/// "part 2 (0x01000004) is turned 90 degrees", for each shape that differs. None unless the finding is that the client
/// has other shapes in place of retail's, and gives their sizes.
std::vector<std::string> shape_differences(const Finding& finding);

}  // namespace datscope::tools
