// The subcommands of dataudit, one to a file.
#pragma once

#include "tools/cli/command.hpp"

namespace datscope::tools {

void add_shapes_command(Command& tool);
void add_registration_command(Command& tool);
void add_rules_command(Command& tool);
void add_rebase_command(Command& tool);
void add_snapshot_command(Command& tool);
void add_log_command(Command& tool);
void add_movement_command(Command& tool);
void add_spawns_command(Command& tool);
void add_layout_command(Command& tool);

}  // namespace datscope::tools
