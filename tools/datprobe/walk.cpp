// datprobe walk: where a mover gets, and what stopped it.
#include "tools/cli/context.hpp"
#include "tools/cli/walk_options.hpp"
#include "tools/datprobe/commands.hpp"
#include "tools/datprobe/start_check.hpp"
#include "tools/movement/walk_report.hpp"
#include "tools/scene/walk_scene.hpp"

namespace datscope::tools {
namespace {

struct WalkCommandOptions {
    SettingOptions setting;
    WalkOptions walk;
    bool trace = false;
};

void run_walk(Context& context, const WalkCommandOptions& options) {
    WalkQuery query = resolve_walk(context, options.setting, options.walk);
    query.explain = options.trace ? Explain::trace : Explain::reasons;
    QueryRunner runner(context.world());
    const WalkAnswer answer = require(runner.run(query));
    const std::optional<Tie> tie = first_tie(runner, query, answer);
    warn_of_wrong_cell(context, runner, query.start);
    if (!answer.start.fits()) context.found_something();
    Report(context, "walk")
        .finish({[&] { return walk_report_text(context.world(), query, answer, tie); },
                 [&](JsonWriter& json) { write_walk_fields(json, context.world(), query, answer, tie); },
                 [&](WalkScene& scene) { scene.add_walk(query, answer); }});
}

}  // namespace

void add_walk_command(Command& tool) {
    Command command = tool.subcommand("walk", "Where a mover gets, and why it stopped or slid");
    auto& options = command.action(run_walk);
    add_walk_options(command, options.walk);
    add_setting_options(command, options.setting);
    command.flag("--trace", options.trace, "Show every sub-step, and every rule that applied in it");
    command.builds_world();
    command.writes_output_or_scene();
    command.offers_json();
    command.examples({
        "datprobe walk --demo 0x7F7F002A 141.014 39.899 98 --to 134.217,37.378,98",
        "datprobe walk --demo 0x7E80000C 44 84 98 --offset 6,1,0 --trace",
        "datprobe walk --demo \"0x7F7F001A [82.864 30.195 98] 0.82 0 0 0.572\" --forward 6",
        "datprobe walk --demo 0x7F7F001A 82.864 30.195 98 --offset=-6,2,0 -o blocked.glb",
    });
}

}  // namespace datscope::tools
