#include "tools/datprobe/commands.hpp"

namespace {

void define(datscope::tools::Command& tool) {
    using namespace datscope::tools;
    add_at_command(tool);
    add_walk_command(tool);
    add_run_command(tool);
    add_jump_command(tool);
    add_reach_command(tool);
    add_batch_command(tool);
    add_replay_command(tool);
    tool.examples({"datprobe walk --demo 0x7E80000C 44 84 98 --offset 6,1,0"});
}

}  // namespace

int main(int argc, char** argv) {
    return datscope::tools::run_tool("datprobe",
                                     "Tells what is at a place and what stopped a move, by the retail client's rules.",
                                     argc, argv, define);
}
