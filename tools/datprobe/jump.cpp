// datprobe jump: what it takes to jump from one place to another.
#include "tools/cli/context.hpp"
#include "tools/cli/run_options.hpp"
#include "tools/datprobe/commands.hpp"
#include "tools/datprobe/jump_report.hpp"
#include "tools/datprobe/start_check.hpp"

namespace datscope::tools {
namespace {

struct JumpOptions {
    SettingOptions setting;
    std::optional<std::string> to;
    std::optional<double> within;
    PlayerOptions player;
};

void run_jump(Context& context, const JumpOptions& options) {
    const ResolvedSetting resolved = resolve_setting(context, options.setting);
    if (!options.to && !resolved.pasted_goal) refuse("say where to land, with --to PLACE");
    if (options.to && resolved.pasted_goal) context.say(unused_goal_note);
    if (resolved.airborne) refuse("a jump starts on the ground, so --airborne and --camera make no sense here");
    const ScriptQuery player = resolve_player(options.setting, resolved, options.player);
    JumpQuery query{
        player.run,
        options.to ? resolve_goal(context, options.setting, player.run, *options.to) : *resolved.pasted_goal,
        player.performance};
    query.within = options.within.value_or(query.within);

    QueryRunner runner(context.world());
    warn_of_wrong_cell(context, runner, query.run.start);
    warn_of_wrong_cell(context, runner, query.goal);
    const JumpAnswer answer = require(runner.run(query));
    if (!answer.lands() && !answer.can_walk) context.found_something();
    const JumpReport report{context.world(), query, answer, context.dats_option()};
    Report(context, "jump")
        .finish({[&] { return report.text(); }, [&](JsonWriter& json) { report.write_fields(json); },
                 [&](WalkScene& scene) { report.add_to(scene); }});
}

}  // namespace

void add_jump_command(Command& tool) {
    Command command =
        tool.subcommand("jump", "The least power and the least Jump skill that land on a place, or the best miss");
    auto& options = command.action(run_jump);
    command.option("--to", "PLACE", options.to, "Where to land, in quotes, or at X,Y,Z");
    command.option("--within", "METRES", options.within, "How near that counts as landing there; by default 1");
    add_player_options(command, options.player);
    add_setting_options(command, options.setting);
    command.builds_world();
    command.writes_output_or_scene();
    command.offers_json();
    command.examples({"datprobe jump --demo 0x7F7F0036 159.241 137.826 98 --to 161.5,138.35,99.1"});
}

}  // namespace datscope::tools
