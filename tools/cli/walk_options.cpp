#include "tools/cli/walk_options.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/cli/context.hpp"

namespace datscope::tools {

void add_walk_options(Command& command, WalkOptions& options) {
    command.option("--to", "PLACE", options.to,
                   "One move straight at this place, in quotes, or at X,Y,Z; repeat it for more");
    command.option("--offset", "X,Y[,Z]", options.offsets,
                   "One move by so many metres east, north and up; repeat it for more");
    command.option("--forward", "METRES", options.forward,
                   "One level move the way that the PLACE faces; repeat it for more");
}

WalkQuery resolve_walk(Context& context, const SettingOptions& setting, const WalkOptions& options) {
    constexpr const char* ways = "say where to go, with either --to PLACE, --offset X,Y,Z or --forward METRES";
    if (!options.to.empty() + !options.offsets.empty() + !options.forward.empty() > 1)
        refuse("use either --to, --offset or --forward; these kinds of move do not mix");
    const ResolvedSetting resolved = resolve_setting(context, setting);
    if (!options.are_given() && !resolved.pasted_goal) refuse(ways);
    if (options.are_given() && resolved.pasted_goal) context.say(unused_goal_note);

    WalkQuery query{resolved.query, {}, resolved.airborne};
    if (setting.mover.flags) query.mover.flags = parse_mover_flags(*setting.mover.flags);
    for (const std::string& text : options.offsets)
        query.offsets.push_back(require_for("--offset", parse_offset(text)));
    for (const std::string& text : options.forward) {
        const std::optional<float> metres = parse_float(text);
        if (!metres) refuse(fmt::format("--forward: \"{}\" is not a finite number of metres", excerpt(text)));
        query.offsets.push_back(narrow(way_of_heading(heading_of_frame(query.start.frame)) * double{*metres}));
    }
    QueryRunner runner(context.world());
    if (!options.are_given()) require(runner.aim(query, *resolved.pasted_goal));
    for (const std::string& text : options.to) require(runner.aim(query, resolve_goal(context, setting, query, text)));
    return query;
}

}  // namespace datscope::tools
