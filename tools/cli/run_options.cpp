#include "tools/cli/run_options.hpp"

#include <fmt/core.h>

#include <cmath>

#include "datscope/physics/missile.hpp"
#include "libdat/support/text.hpp"
#include "tools/cli/context.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

/// Metres above the place: about where a player's hands are.
constexpr double default_shot_height = 1.2;

double in_range(std::string_view option, double value, double least, double most) {
    if (value < least || value > most)
        refuse(fmt::format("{}: {:g} is out of range; give {:g} to {:g}", option, value, least, most));
    return value;
}

/// What the options say of the mover wins over what a missile has.
void apply_physics(const SettingOptions& setting, const PlayerOptions& options, RunQuery& run) {
    if (setting.mover.flags) parse_run_flags(*setting.mover.flags).apply_to(run);
    if (options.friction) run.friction = static_cast<float>(in_range("--friction", *options.friction, 0, 1));
    if (options.elasticity)
        run.bounce.elasticity = static_cast<float>(in_range("--elasticity", *options.elasticity, 0, 1));
}

void shoot(const SettingOptions& setting, const RunOptions& options, const std::optional<DVec3>& way, RunQuery& run) {
    const double speed = *options.missile;
    if (!(speed > 0 && speed <= max_body_speed))
        refuse(fmt::format("--missile: {:g} is out of range; a speed is above 0, and the client allows {} m/s", speed,
                           max_body_speed));
    const MoverQuery given = run.mover;
    make_missile(run, options.gravity);
    if (setting.mover.setup || !setting.mover.spheres.empty())
        run.mover = {given.setup, given.spheres, given.step_up, given.step_down, 1, run.mover.flags};
    run.mover.scale = given.scale;
    apply_physics(setting, options.player, run);
    run.mover.flags.missile = true;
    run.mover.flags.gravity = run.mover.flags.gravity || options.gravity;
    run.start.frame.origin.z +=
        static_cast<float>(in_range("--height", options.height.value_or(default_shot_height), -100, 100));

    std::optional<double> pitch = in_range("--pitch", options.pitch.value_or(0), -90, 90);
    if (way && !options.pitch) pitch = pitch_to_hit(*way, speed, run.mover.flags.gravity);
    if (!pitch) {
        refuse(fmt::format(
            "at {:g} m/s with gravity, no pitch reaches a place that is {} m away; give a higher speed, or a --pitch",
            speed, short_number(glm::length(*way))));
    }
    run.velocity = shot_velocity(speed, run.heading, *pitch);
}

}  // namespace

void add_player_options(Command& command, PlayerOptions& options) {
    command.option("--run-skill", "N", options.run_skill, "The character's Run skill; by default 200");
    command.option("--jump-skill", "N", options.jump_skill, "The character's Jump skill; by default 200");
    command.option("--burden", "PERCENT", options.burden,
                   "As the game shows it; up to 100 slows nothing, and 200 forbids a jump");
    command.flag("--exhausted", options.exhausted, "The character has no stamina, so both skills count as 0");
    command.option("--fps,--frame-rate", "N", options.frame_rate, "Frames a second, from 5 to 500; by default 30");
    command.option("--friction", "SHARE", options.friction, "The mover's, from 0 to 1; by default 0.95");
    command.option("--elasticity", "SHARE", options.elasticity,
                   "The mover's; by default 0.05, and the client caps it at 0.1");
}

void add_run_options(Command& command, RunOptions& options) {
    command.option(
        "--do", "SCRIPT", options.script,
        "Actions with ; between them: run, walk, back, left or right SECONDS (or 5m); turn DEGREES; jump [POWER] "
        "[forward]; wait [SECONDS]. By default it waits until at rest");
    command.option("--toward", "PLACE", options.toward,
                   "Start facing this place, or aim the missile at it; by default the PLACE's rotation says");
    command.option("--heading", "DEGREES", options.heading, "Start facing this way, clockwise from north");
    command.option("--missile", "SPEED", options.missile, "The mover is a bolt, shot at so many metres a second");
    command.flag("--gravity", options.gravity, "The missile falls, as an arrow does");
    command.option("--pitch", "DEGREES", options.pitch,
                   "Shoot it upward by this much; by default level, or so as to reach --toward");
    command.option("--height", "METRES", options.height,
                   "Shoot it from, and aim it at, this far above the places; by default 1.2");
    add_player_options(command, options.player);
}

ScriptQuery resolve_player(const SettingOptions& setting, const ResolvedSetting& resolved,
                           const PlayerOptions& options) {
    constexpr double most_burden = 10'000;
    ScriptQuery query{
        {resolved.query, static_cast<float>(heading_of_frame(resolved.query.start.frame)), resolved.airborne}};
    apply_physics(setting, options, query.run);
    auto& [character, frame_rate] = query.performance;
    character.run_skill =
        in_range("--run-skill", options.run_skill.value_or(character.run_skill), 0, Performance::max_skill);
    character.jump_skill =
        in_range("--jump-skill", options.jump_skill.value_or(character.jump_skill), 0, Performance::max_skill);
    character.load = in_range("--burden", options.burden.value_or(0), 0, most_burden) / 100;
    character.exhausted = options.exhausted;
    frame_rate = in_range("--fps", options.frame_rate.value_or(frame_rate), Performance::min_frame_rate,
                          Performance::max_frame_rate);
    return query;
}

ScriptQuery resolve_run(Context& context, const SettingOptions& setting, const RunOptions& options) {
    if (options.toward && options.heading) refuse("--toward and --heading each say which way to face; use one of them");
    if (!options.missile && (options.gravity || options.pitch || options.height))
        refuse("--gravity, --pitch and --height are for a missile; add --missile SPEED");
    const Script script =
        require_for("--do", parse_script(options.script.empty() ? "wait" : joined(options.script, "; ")));
    const ResolvedSetting resolved = resolve_setting(context, setting);
    ScriptQuery query = resolve_player(setting, resolved, options.player);
    query.script = script;

    std::optional<Position> goal = resolved.pasted_goal;
    if (goal && (options.toward || options.heading)) context.say(unused_goal_note);
    if (options.toward) goal = resolve_goal(context, setting, query.run, *options.toward);
    std::optional<DVec3> way;
    if (options.heading) {
        query.run.heading = static_cast<float>(in_range("--heading", *options.heading, -360, 360));
    } else if (goal) {
        way = displacement(query.run.start, *goal);
        const bool is_overhead = std::hypot(way->x, way->y) < epsilon;
        if (is_overhead && options.toward && !options.missile)
            refuse("--toward: that place is in no direction from the start");
        if (!is_overhead) query.run.heading = static_cast<float>(heading_of(way->x, way->y));
    }
    if (options.missile) shoot(setting, options, way, query.run);
    return query;
}

}  // namespace datscope::tools
