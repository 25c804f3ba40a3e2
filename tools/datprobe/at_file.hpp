// datprobe at --places
#pragma once

#include <optional>
#include <string>

#include "tools/cli/context.hpp"

namespace datscope::tools {

/// Checks each line of the file as it is read, and prints the report.
void check_places(Context& context, const std::string& file, std::optional<LandblockId> center);

}  // namespace datscope::tools
