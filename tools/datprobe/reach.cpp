// datprobe reach: where a player can get from a place.
#include <fmt/core.h>

#include <cmath>

#include "tools/cli/context.hpp"
#include "tools/cli/run_options.hpp"
#include "tools/datprobe/commands.hpp"
#include "tools/datprobe/reach_report.hpp"
#include "tools/datprobe/start_check.hpp"

namespace datscope::tools {
namespace {

struct ReachOptions {
    SettingOptions setting;
    std::optional<std::string> to;
    std::optional<double> within;
    std::optional<double> jump;
    std::optional<double> radius;
    std::optional<double> spacing;
    std::optional<double> budget;
    PlayerOptions player;
};

ReachQuery resolve_reach(Context& context, const ReachOptions& options) {
    constexpr double most_budget = 1e10;
    if (!options.jump && options.player.are_given())
        refuse("--run-skill and --burden change only jumps; add --jump SKILL");
    if (options.jump && (*options.jump < 0 || *options.jump > Performance::max_skill))
        refuse(fmt::format("--jump: {:g} is out of range; give 0 to {:g}", *options.jump, Performance::max_skill));
    if (options.budget && (*options.budget < 1 || *options.budget > most_budget))
        refuse(fmt::format("--budget: {:g} is out of range; give 1 to {:.0f} steps", *options.budget, most_budget));

    const ResolvedSetting resolved = resolve_setting(context, options.setting);
    if (options.to && resolved.pasted_goal) context.say(unused_goal_note);
    PlayerOptions jumper = options.player;
    jumper.jump_skill = options.jump;
    const ScriptQuery player = resolve_player(options.setting, resolved, jumper);
    ReachQuery query{.run = player.run, .radius = options.radius, .spacing = options.spacing};
    if (options.jump) query.jumper = player.performance.character;
    query.goal = options.to ? resolve_goal(context, options.setting, player.run, *options.to) : resolved.pasted_goal;
    if (options.within && !query.goal) refuse("--within is about a goal; add --to PLACE");
    query.within = options.within.value_or(query.within);
    if (options.budget) query.budget = static_cast<std::uint64_t>(*options.budget);
    return query;
}

void run_reach(Context& context, const ReachOptions& options) {
    context.open_doors_by_default();
    const bool wants_scene = is_scene(context.report_form());
    ReachQuery query = resolve_reach(context, options);
    query.with_floor = wants_scene;
    query.work = context.survey_options("Places tried");

    QueryRunner runner(context.world());
    warn_of_wrong_cell(context, runner, query.run.start);
    const ReachAnswer answer = require(runner.run(query));
    const bool is_well = query.goal ? answer.route.has_value() : answer.trapped != true && answer.holes.empty();
    if (!answer.start.fits() || !is_well) context.found_something();
    const ReachReport report{context.world(), query, answer, context.dats_option()};
    Report(context, "reach")
        .finish({[&] { return report.text(); }, [&](JsonWriter& json) { report.write_fields(json); },
                 [&](WalkScene& scene) { report.add_to(scene); }});
}

}  // namespace

void add_reach_command(Command& tool) {
    Command command = tool.subcommand("reach", "Where a player can get from a place, or a route to another");
    auto& options = command.action(run_reach);
    command.option("--to", "PLACE", options.to, "Find a route to this place, in quotes, or to X,Y,Z");
    command.option("--within", "METRES", options.within, "How near that counts as being there; by default 0.25");
    command.option("--jump", "SKILL", options.jump, "Jump too, with this Jump skill");
    command.option("--run-skill", "N", options.player.run_skill, "For running jumps; by default 200");
    command.option("--burden", "PERCENT", options.player.burden, "As the game shows it; above 100 it lowers jumps");
    command.option("--radius", "METRES", options.radius,
                   "How far from the start to search outdoors; by default 50, or 50 beyond the goal");
    command.option("--spacing", "METRES", options.spacing, "Between the places tried; by default 0.45 for a player");
    command.option("--budget", "STEPS", options.budget, "Stop after this many physics steps; by default 50000000");
    add_setting_options(command, options.setting);
    command.builds_world();
    command.writes_output_or_scene();
    command.offers_json();
    command.runs_in_parallel();
    command.examples({"datprobe reach --demo 0x7F7F0122 --radius 15",
                      "datprobe reach --demo 0x017F0100 --to 0x017F0102",
                      "datprobe reach --demo 0x7F7F0036 159 137 98 --jump 200 --radius 8 -o yard.glb"});
}

}  // namespace datscope::tools
