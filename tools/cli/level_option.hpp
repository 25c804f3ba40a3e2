// --level: how much of the model an engine is asked for.
#pragma once

#include <optional>
#include <string>

#include "libphysics/audit/engine/engine_audit.hpp"
#include "tools/cli/command.hpp"

namespace datscope::tools {

void add_level_option(Command& command, std::optional<std::string>& level);
/// By its name or its number. Without the option, the highest.
Tier resolve_level(const std::optional<std::string>& level);

}  // namespace datscope::tools
