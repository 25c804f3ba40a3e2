#include "tools/dataudit/commands.hpp"

namespace {

void define(datscope::tools::Command& tool) {
    using namespace datscope::tools;
    add_shapes_command(tool);
    add_registration_command(tool);
    add_rules_command(tool);
    add_rebase_command(tool);
    add_snapshot_command(tool);
    add_log_command(tool);
    add_movement_command(tool);
    add_spawns_command(tool);
    add_layout_command(tool);
    tool.examples({"dataudit shapes --demo --landblock 7F7F", "dataudit registration --demo --all", "dataudit rules"});
}

}  // namespace

int main(int argc, char** argv) {
    return datscope::tools::run_tool("dataudit", "Finds where a client's collision differs from retail's.", argc, argv,
                                     define);
}
