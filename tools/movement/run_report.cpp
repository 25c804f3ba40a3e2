#include "tools/movement/run_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/io/text_table.hpp"
#include "tools/json/explanation_json.hpp"
#include "tools/json/flag_names.hpp"
#include "tools/json/query_json.hpp"
#include "tools/json/query_output.hpp"
#include "tools/json/run_json.hpp"
#include "tools/movement/explanation_text.hpp"
#include "tools/movement/mover_report.hpp"
#include "tools/movement/story_text.hpp"

namespace datscope::tools {
namespace {

/// "facing 90 degrees (east)"
std::string facing_text(const Position& position) {
    constexpr std::array winds{"north", "north-east", "east", "south-east",
                               "south", "south-west", "west", "north-west"};
    const double heading = std::fmod(std::round(heading_of_frame(position.frame) * 10) / 10, 360);
    return fmt::format("facing {} degrees ({})", short_number(heading),
                       winds.at(static_cast<std::size_t>(std::lround(heading / 45)) % winds.size()));
}

/// A missile ends pitched, which is no way to teleport a player.
Position upright(Position position) {
    position.frame.rotation = turned_to_heading({}, std::round(heading_of_frame(position.frame) * 1000) / 1000);
    return position;
}

std::string ending_text(const RateOutcome& outcome) {
    const std::string place = position_text(outcome.end.position);
    switch (outcome.ending) {
        case RunEnding::at_rest: return state_text(outcome.end) + ", at rest";
        case RunEnding::hanging: return state_text(outcome.end) + ", stuck there";
        case RunEnding::sliding: return place + ", still sliding";
        case RunEnding::in_flight: return place + ", still in flight";
        case RunEnding::lost: break;
    }
    return place + ", the last point in a cell";
}

bool is_same_at_all_rates(const ScriptAnswer& answer) {
    return std::ranges::all_of(answer.rates, &RateOutcome::agrees);
}

std::string other_outcome_text(const RateOutcome& outcome, const RateOutcome& told) {
    if (const std::optional<RunEvent>& hit = outcome.first_hit)
        return fmt::format("it first hits {} at {}", hit->obstacle ? obstacle_text(*hit->obstacle) : "something",
                           position_text(hit->position));
    if (outcome.ending == RunEnding::lost) return "it is lost after " + position_text(outcome.end.position);
    return fmt::format("it {}ends {} from there, in {}", told.first_hit ? "hits nothing, and " : "",
                       metres_text(glm::length(displacement(told.end.position, outcome.end.position))),
                       ending_text(outcome));
}

std::string rates_text(const ScriptAnswer& answer) {
    if (is_same_at_all_rates(answer)) {
        const auto telling_place = [](const RateOutcome& outcome) {
            return outcome.first_hit ? outcome.first_hit->position : outcome.end.position;
        };
        double spread = 0;
        for (const RateOutcome& outcome : answer.rates)
            spread = std::max(spread, glm::length(displacement(telling_place(answer.outcome), telling_place(outcome))));
        return fmt::format("Rates    the outcome is the same at 15, 20 and 30 steps a second, to within {}\n",
                           metres_text(std::max(spread, 0.01)));
    }
    std::string text =
        "Rates    the outcome is not the same at 15, 20 and 30 steps a second, so players may see any of these\n";
    for (const RateOutcome& outcome : answer.rates)
        text += fmt::format("         at {:g}: {}\n", outcome.frame_rate,
                            outcome.agrees ? "as above" : other_outcome_text(outcome, answer.outcome));
    return text;
}

bool has_run_up(const ScriptAnswer& answer) {
    return std::ranges::any_of(answer.query.frames, [](const RunFrame& frame) { return frame.controls.own != Vec3(); });
}

/// Nothing unless the script ends before the motion does, or a wait gave up.
std::string unrest_text(const ScriptAnswer& answer) {
    if (std::ranges::any_of(answer.spans, &ActionSpan::timed_out))
        return fmt::format("The body did not come to rest, so a wait ended at its limit of {} s.\n", Script::max_wait);
    const bool moves_on = answer.outcome.ending == RunEnding::sliding || answer.outcome.ending == RunEnding::in_flight;
    return moves_on ? "The script ends before the body is at rest. End it with \"; wait\" to see the rest.\n" : "";
}

std::string trace_text(const RunAnswer& answer) {
    std::string text;
    for (std::size_t i = 0; i < answer.trace.size(); ++i) {
        const RunStep& step = answer.trace[i];
        const std::string move = !step.status                    ? "no move"
                                 : step.status == MoveStatus::ok ? "moved"
                                                                 : fmt::format("the move is {}", name_of(*step.status));
        text +=
            fmt::format("\nStep {} to {:.3f} s: {}; {}; velocity {}\n", i + 1, step.time, move,
                        step.status == MoveStatus::lost ? position_text(step.state.position) : state_text(step.state),
                        point_text(step.state.velocity));
        text += explanation_text(step.explanation);
    }
    return text;
}

void write_outcome_fields(JsonWriter& json, const RateOutcome& outcome) {
    json.field("frame_rate", outcome.frame_rate).field("agrees", outcome.agrees).field("ending", outcome.ending);
    write_position_fields(json, outcome.end.position);
    json.object_if(outcome.first_hit.has_value(), "first_hit", [&] {
        write_position_fields(json, outcome.first_hit->position);
        json.field("obstacle", outcome.first_hit->obstacle);
    });
}

}  // namespace

std::string character_text(const Character& character, float scale) {
    const std::optional<double> height = jump_height(character, 1);
    return fmt::format("Player   Run skill {:g}, Jump skill {:g}, burden {:g}%{}: runs at {} m/s, and {}\n",
                       character.run_skill, character.jump_skill, 100 * character.load,
                       character.exhausted ? ", no stamina" : "",
                       short_number(controls_of(character, {.forward = 1}).own.y * scale),
                       height ? "jumps up to " + metres_text(*height) : "cannot jump");
}

std::string run_setting_text(const RunQuery& run, const Performance& performance, const PlaceAnswer& answer) {
    RunFlags flags = RunFlags::of(run);
    flags.mover = answer.mover.flags;
    std::string text = setting_text(run, answer, names_of(flags));
    if (run.friction != default_friction || run.bounce.elasticity != Bounce().elasticity) {
        text += fmt::format("Body     friction {}, elasticity {}\n", short_number(run.friction),
                            short_number(std::min(run.bounce.elasticity, max_elasticity)));
    }
    if (!run.mover.flags.missile) text += character_text(performance.character, run.mover.scale);
    const double step = step_seconds(performance.frame_rate);
    const bool is_slower = step * performance.frame_rate > 1.5;
    return text +
           fmt::format("Clock    {:g} frames a second{}\n", performance.frame_rate,
                       is_slower ? fmt::format(", which the client makes {} steps", short_number(1 / step)) : "");
}

std::string run_report_text(const World& world, const ScriptQuery& query, const ScriptAnswer& answer) {
    std::string text = run_setting_text(query.run, query.performance, answer);
    if (!answer.start.fits()) return text + misfit_text(query.run, answer);

    text += fmt::format("Start    {}, {}\n", state_text(answer.start.state), facing_text(answer.start.state.position));
    text += explanation_text(answer.start_explanation) + trace_text(answer);
    text += "\n" + story_text(query.script, answer, query.run.explain == Explain::trace);
    if (answer.events.empty())
        text += has_run_up(answer) ? "         Nothing was in the way.\n" : "         Nothing happened.\n";

    const std::string time = time_text(answer.spans.back().end);
    const Position& end = answer.last_position();
    text += fmt::format("\nEnd      {}\n         after {}, {} from the start, {}\n         {}\n",
                        ending_text(answer.outcome), time,
                        metres_text(glm::length(displacement(answer.start.state.position, end))), facing_text(end),
                        teleloc_to_go(world, upright(end)));
    if (answer.loss) text += loss_text(*answer.loss, "at " + time);
    text += rates_text(answer);

    std::string notes = unrest_text(answer);
    const auto barred = std::ranges::find_if(
        answer.events, [](const RunEvent& event) { return !admission_advice(event.explanation).empty(); });
    if (barred != answer.events.end()) notes += admission_advice(barred->explanation);
    const auto touches = [](const FrameResult& frame) { return !frame.hit_objects.empty(); };
    const auto names_server_object = [](const RunEvent& event) {
        return event.obstacle && event.obstacle->object && event.obstacle->object->kind == ObjectKind::server;
    };
    if (!answer.objects.empty() && std::ranges::none_of(answer.frames, touches) &&
        std::ranges::none_of(answer.events, names_server_object))
        notes += "It ran into no shape of an object that was added; the Object lines say which shapes count.\n";
    if (has_run_up(answer)) notes += run_up_caveat;
    if (std::ranges::any_of(answer.events, [](const RunEvent& event) { return !event.explanation.reasons.empty(); }))
        notes += explanation_legend;
    return notes.empty() ? text : text + "\n" + notes;
}

void write_character_fields(JsonWriter& json, const Character& character) {
    json.field("run_skill", character.run_skill).field("jump_skill", character.jump_skill);
    json.field("burden", 100 * character.load).field("exhausted", character.exhausted);
}

void write_performance_fields(JsonWriter& json, const Performance& performance) {
    json.object_if(true, "character", [&] { write_character_fields(json, performance.character); });
    json.field("frame_rate", performance.frame_rate);
}

void write_run_fields(JsonWriter& json, const World& world, const ScriptQuery& query, const ScriptAnswer& answer) {
    write_performance_fields(json.field("script", to_string(query.script)), query.performance);
    write_answer_fields(json.field("query", answer.query), answer);
    std::size_t action = 0;
    json.objects("actions", answer.spans, [&](const ActionSpan& span) {
        json.field("action", to_string(query.script.actions[action++]));
        json.field("time", span.start).field("until", span.end).field("timed_out", span.timed_out);
    });
    json.key("story").begin_array();
    for (const RunEvent& event : answer.events) json.value(run_event_text(event, answer));
    json.end_array().object_if(answer.start.fits(), "end", [&] {
        write_pasteable_fields(json, world, upright(answer.last_position()));
        json.field("time", answer.spans.back().end).field("ending", answer.outcome.ending);
    });
    if (answer.loss) write_loss_field(json, *answer.loss);
    json.objects("rates", answer.rates, [&](const RateOutcome& outcome) { write_outcome_fields(json, outcome); });
    json.field("same_at_all_rates", answer.start.fits() ? std::optional(is_same_at_all_rates(answer)) : std::nullopt);
    json.field("has_run_up", has_run_up(answer));
}

}  // namespace datscope::tools
