#include "tools/datfixture/commands.hpp"

namespace datscope::tools {
namespace {

void define(Command& tool) {
    add_openac_command(tool);
    add_dats_command(tool);
    add_walk_command(tool);
    add_cases_command(tool);
    add_snapshot_command(tool);
    add_predicate_command(tool);
    add_primitives_command(tool);
    tool.examples({"datfixture openac --demo 0x01000015 0x7F7F0105 -o fixtures", "datfixture predicate"});
}

}  // namespace
}  // namespace datscope::tools

int main(int argc, char** argv) {
    return datscope::tools::run_tool("datfixture", "Makes test fixtures for a client or server.", argc, argv,
                                     datscope::tools::define);
}
