// The subcommands of datfixture.
#pragma once

#include "tools/cli/command.hpp"

namespace datscope::tools {

void add_openac_command(Command& tool);
void add_dats_command(Command& tool);
void add_walk_command(Command& tool);
void add_cases_command(Command& tool);
void add_snapshot_command(Command& tool);
void add_predicate_command(Command& tool);
void add_primitives_command(Command& tool);

}  // namespace datscope::tools
