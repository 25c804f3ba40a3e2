// The subcommands of datprobe, one file each.
#pragma once

#include "tools/cli/command.hpp"

namespace datscope::tools {

void add_at_command(Command& tool);
void add_replay_command(Command& tool);
void add_walk_command(Command& tool);
void add_run_command(Command& tool);
void add_jump_command(Command& tool);
void add_reach_command(Command& tool);
void add_batch_command(Command& tool);

}  // namespace datscope::tools
