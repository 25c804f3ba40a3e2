// datprobe run: what happens to a body that runs, jumps, falls or is shot.
#include "tools/cli/context.hpp"
#include "tools/cli/run_options.hpp"
#include "tools/datprobe/commands.hpp"
#include "tools/datprobe/start_check.hpp"
#include "tools/movement/run_report.hpp"
#include "tools/scene/walk_scene.hpp"

namespace datscope::tools {
namespace {

struct RunCommandOptions {
    SettingOptions setting;
    RunOptions run;
    bool trace = false;
};

void run_script_command(Context& context, const RunCommandOptions& options) {
    ScriptQuery query = resolve_run(context, options.setting, options.run);
    query.run.explain = options.trace ? Explain::trace : Explain::reasons;
    QueryRunner runner(context.world());
    const ScriptAnswer answer = require(runner.run(query));
    warn_of_wrong_cell(context, runner, query.run.start);
    if (!answer.start.fits()) context.found_something();
    Report(context, "run")
        .finish({[&] { return run_report_text(context.world(), query, answer); },
                 [&](JsonWriter& json) { write_run_fields(json, context.world(), query, answer); },
                 [&](WalkScene& scene) {
                     scene.add_setting("The run", query.run, answer);
                     scene.add_story("The run", answer);
                 }});
}

}  // namespace

void add_run_command(Command& tool) {
    Command command =
        tool.subcommand("run", "What happens to a body that runs, jumps, falls or is shot, as a story in time");
    auto& options = command.action(run_script_command);
    add_run_options(command, options.run);
    add_setting_options(command, options.setting);
    command.flag("--trace", options.trace, "Show every step and sub-step, and every rule that applied in it");
    command.builds_world();
    command.writes_output_or_scene();
    command.offers_json();
    command.examples({
        "datprobe run --demo 0x7F7F0016 60 132 98 --do \"run 1; turn 180; run 1; jump 0.8; wait\"",
        "datprobe run --demo 0x7F7F001A 82.864 30.195 98 --toward 78.89,31.552,98 --missile 15",
        "datprobe run --demo 0x7E80001C 84 84 134 --heading 270 --do \"run 2; jump; wait\" -o cliff.glb",
    });
}

}  // namespace datscope::tools
