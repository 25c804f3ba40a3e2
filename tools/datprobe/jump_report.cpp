#include "tools/datprobe/jump_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/io/text_table.hpp"
#include "tools/json/query_json.hpp"
#include "tools/movement/command_text.hpp"
#include "tools/movement/mover_report.hpp"
#include "tools/movement/run_report.hpp"
#include "tools/movement/story_text.hpp"

namespace datscope::tools {
namespace {

std::string command_of(const JumpReport& report, const JumpAttempt& attempt) {
    return run_command_text(attempt.query, report.dats);
}

std::string distance_to_goal(const JumpReport& report, const Position& position) {
    return metres_text(glm::length(displacement(position, report.answer.goal)));
}

std::string goal_text(const JumpReport& report) {
    constexpr double noticeable = 0.05;  // Metres.
    const JumpAnswer& answer = report.answer;
    const DVec3 way = displacement(answer.start.state.position, answer.goal);
    const std::string rise = std::abs(way.z) < noticeable
                                 ? "on the same level"
                                 : metres_text(std::abs(way.z)) + (way.z > 0 ? " up" : " down");
    std::string text = fmt::format("Goal     {}: {} away and {}\n", position_text(answer.goal),
                                   metres_text(std::hypot(way.x, way.y)), rise);
    if (glm::length(displacement(report.query.goal, answer.goal)) >= noticeable)
        text += fmt::format("         that is where the mover stands, {} from the place given\n",
                            distance_to_goal(report, report.query.goal));
    return text;
}

/// "takes off 4 m from the goal, touches down 0.3 m from it and rests 2.1 m from it"
std::string flight_text(const JumpReport& report, const JumpAttempt& attempt) {
    const std::string takeoff = fmt::format("takes off {} from the goal", distance_to_goal(report, attempt.takeoff));
    if (!attempt.can_walk_on) return fmt::format("{} and comes within {} of it", takeoff, metres_text(attempt.closest));
    return fmt::format("{}, touches down {} from it and rests {} from it{}", takeoff,
                       distance_to_goal(report, *attempt.touchdown), distance_to_goal(report, *attempt.rest),
                       attempt.ends_with_walk ? ", then walks there" : "");
}

std::string attempt_text(const JumpReport& report, std::string_view claim, const JumpAttempt& attempt) {
    std::string text =
        fmt::format("  {}: it {}.\n    {}\n", claim, flight_text(report, attempt), command_of(report, attempt));
    if (attempt.lands && std::ranges::count(attempt.run.events, RunEventKind::wedged, &RunEvent::kind) > 0)
        text += "    It only catches on an edge, where the client gives a stuck body an imaginary floor.\n";
    if (!attempt.rates_missed.empty()) {
        text += fmt::format("    It has nothing to spare: at {} steps a second the same script does not land.\n",
                            joined(attempt.rates_missed, " and ", short_number));
    }
    return text;
}

std::string way_text(const JumpReport& report, std::string_view title, const JumpWay& way) {
    std::string text = fmt::format("\n{}\n", title);
    if (way.least_power)
        text += attempt_text(report, fmt::format("Lands with power {:g}", way.least_power->power), *way.least_power);
    if (way.best_miss && !report.answer.can_walk) {
        const JumpAttempt& miss = *way.best_miss;
        text += "  No power was found that lands, with this character's skill.\n";
        text += attempt_text(report, fmt::format("The best miss has power {:g}", miss.power), miss);
        if (miss.can_walk_on)
            text += "    From there the mover can walk straight to the goal; a larger --within would count that.\n";
        text += story_text(miss.query.script, miss.run, false, "  ");
    }
    if (!way.least_power && !way.best_miss)
        return text + "  The mover cannot take a step toward the goal and stay on walkable ground.\n";
    if (report.query.performance.character.exhausted)
        return text + "  No other skill was tried, since without stamina it counts as 0.\n";
    if (!way.least_skill)
        return text +
               fmt::format("  No Jump skill up to {} was found that lands at full power.\n", JumpQuery::max_skill);
    const double skill = way.least_skill->query.performance.character.jump_skill;
    return text +
           attempt_text(report, fmt::format("At full power it lands with Jump skill {:g}", skill), *way.least_skill);
}

std::string verdict_of(const JumpAnswer& answer) {
    if (answer.can_walk) return "No jump is needed: the mover can walk straight there.";
    if (answer.standing.least_power && answer.running.least_power) return "The jump can be made, standing or running.";
    if (answer.lands())
        return answer.standing.least_power ? "The jump can be made, standing." : "The jump can be made, running.";
    std::vector<double> skills;
    for (const JumpWay* way : {&answer.standing, &answer.running}) {
        if (way->least_skill) skills.push_back(way->least_skill->query.performance.character.jump_skill);
    }
    if (skills.empty()) return "No jump was found that lands.";
    return fmt::format("No jump was found that lands with this character's skill. Jump skill {:g} does it.",
                       std::ranges::min(skills));
}

void write_attempt(JsonWriter& json, const JumpReport& report, std::string_view key,
                   const std::optional<JumpAttempt>& attempt) {
    json.object_if(attempt.has_value(), key, [&] {
        json.field("lands", attempt->lands).field("power", attempt->power);
        json.field("jump_skill", attempt->query.performance.character.jump_skill);
        json.field("script", to_string(attempt->query.script)).field("command", command_of(report, *attempt));
        json.field("takeoff", attempt->takeoff)
            .field("touchdown", attempt->touchdown)
            .field("closest", attempt->closest);
        json.field("can_walk_on", attempt->can_walk_on).field("rates_missed", attempt->rates_missed);
        write_run_fields(json.key("run").begin_object(), report.world, attempt->query, attempt->run);
        json.end_object();
    });
}

}  // namespace

std::string JumpReport::text() const {
    std::string text = run_setting_text(query.run, query.performance, answer);
    if (!answer.start.fits()) return text + misfit_text(query.run, answer);
    text += fmt::format("Start    {}\n{}\n{}\n", state_text(answer.start.state), goal_text(*this), verdict_of(answer));
    if (answer.can_walk && glm::length(displacement(answer.start.state.position, answer.goal)) <= query.within)
        return text;
    text += way_text(*this, "Standing, from the start itself", answer.standing);
    text += way_text(*this, "Running", answer.running);
    text += fmt::format(
        "\nA jump lands if it touches down or rests within {} of the goal, and the mover can then walk straight "
        "there.\n"
        "Tried: straight at the goal, at running and at walking speed; powers in steps of {:g}; skills in steps of 5, "
        "then 1;\n"
        "and take-offs at each step of a run, from up to {} behind the start. Another line may do what these do not.\n",
        metres_text(query.within), 1.0 / JumpQuery::power_steps, metres_text(JumpQuery::max_back_up));
    return text + std::string(run_up_caveat);
}

void JumpReport::write_fields(JsonWriter& json) const {
    const bool fits = answer.start.fits();
    write_performance_fields(json, query.performance);
    json.field("within", query.within).field("heading", answer.heading);
    json.object_if(fits, "start", [&] { write_state_fields(json, answer.start.state); });
    write_start_reasons(json, answer, "start_explanation");
    json.object_if(fits, "goal", [&] { write_pasteable_fields(json, world, answer.goal); });
    json.field("can_walk", answer.can_walk).field("lands", answer.lands());
    for (const auto& [key, way] : {std::pair("standing", &answer.standing), std::pair("running", &answer.running)}) {
        json.key(key).begin_object();
        write_attempt(json, *this, "least_power", way->least_power);
        write_attempt(json, *this, "least_skill", way->least_skill);
        write_attempt(json, *this, "best_miss", way->best_miss);
        json.end_object();
    }
}

void JumpReport::add_to(WalkScene& scene) const {
    scene.add_setting("The jump", query.run, answer);
    if (!answer.start.fits()) return;
    SceneNote goal = scene.note_on_mover("The jump", "Goal", answer.mover, answer.goal);
    goal.text = verdict_of(answer);
    scene.add_note(std::move(goal));
    for (const auto& [name, way] : {std::pair("Standing", &answer.standing), std::pair("Running", &answer.running)}) {
        if (way->least_power) {
            scene.add_story(fmt::format("{}, with power {:g}", name, way->least_power->power), way->least_power->run);
        } else if (way->best_miss) {
            scene.add_story(fmt::format("{}, the best miss", name), way->best_miss->run);
        }
    }
}

}  // namespace datscope::tools
