#include "libphysics/query/scripted_run.hpp"

#include <algorithm>

#include "libphysics/query/performer.hpp"

namespace datscope {
namespace {

RunEnding ending_of(const RunPlayer& player) {
    if (player.is_lost()) return RunEnding::lost;
    if (player.is_hanging()) return RunEnding::hanging;
    if (player.is_at_rest()) return RunEnding::at_rest;
    return player.body().state.contact ? RunEnding::sliding : RunEnding::in_flight;
}

Result<ScriptAnswer> play_script(const World& world, Resolver& resolver, const ScriptQuery& query) {
    RunQuery run = query.run;
    run.frames.clear();
    run.explain = std::max(run.explain, Explain::reasons);
    QuerySetting setting(world, resolver);
    Result<RunAnswer> begun = check_performance(query.performance).and_then([&] { return begin_run(setting, run); });
    if (!begun) return failure(begun.error());
    ScriptAnswer answer{std::move(*begun), run};

    RunPlayer player(setting, run, answer);
    std::optional<Storyteller> teller;
    if (answer.start.fits()) player.tell(&teller.emplace(world, run.explain, answer));
    Performer performer(player, query.performance);
    performer.record_in(answer);

    if (const Result<void> sound = performer.check(query.script); !sound) return failure(sound.error());
    if (!teller) return answer;

    for (const Action& action : query.script.actions) {
        const Result<ActionSpan> span = performer.perform(action);
        if (!span) return failure(span.error());
        answer.spans.push_back(*span);
        if (performer.player().is_lost()) break;
    }
    teller->finish();
    answer.outcome = {query.performance.frame_rate, ending_of(performer.player()), answer.end()};
    answer.outcome.end.position = answer.last_position();
    if (const auto hit = std::ranges::find_if(answer.events, &RunEvent::first_hit); hit != answer.events.end())
        answer.outcome.first_hit = *hit;
    return answer;
}

double distance_between(const Position& a, const Position& b) {
    return glm::length(displacement(a, b));
}

std::optional<ObjectKey> object_of(const RunEvent& event) {
    return event.obstacle ? event.obstacle->object : std::nullopt;
}

bool is_same_story(const RunAnswer& a, const RunAnswer& b) {
    const auto gist = [](const RunEvent& event) { return std::pair(event.kind, object_of(event)); };
    return std::ranges::equal(a.events, b.events, {}, gist, gist);
}

/// The top of a crate is within a metre of the ground beside it, and the next tread of a stair is no other outcome.
bool is_on_same_level(const MoverState& a, const MoverState& b, const Mover& mover) {
    if (!a.contact || !b.contact) return true;
    const double rise = glm::dot(displacement(a.position, b.position), wide(a.contact->plane.normal));
    return std::abs(rise) <= std::max(mover.step_up_height, 0.1F);
}

bool is_same_outcome(const ScriptAnswer& first, const ScriptAnswer& second) {
    const RateOutcome& a = first.outcome;
    const RateOutcome& b = second.outcome;
    // A server ends a missile's flight at its first hit, so nothing after that counts.
    if (a.first_hit && b.first_hit) {
        return object_of(*a.first_hit) == object_of(*b.first_hit) &&
               distance_between(a.first_hit->position, b.first_hit->position) <= RateOutcome::same_end;
    }
    const double allowed = is_same_story(first, second) ? RateOutcome::same_end_of_same_story : RateOutcome::same_end;
    if (a.first_hit || b.first_hit || distance_between(a.end.position, b.end.position) > allowed) return false;
    for (const RunEnding mishap : {RunEnding::lost, RunEnding::hanging}) {
        if (a.ending == mishap || b.ending == mishap) return a.ending == b.ending;
    }
    return is_on_same_level(a.end, b.end, first.mover);
}

}  // namespace

Result<ScriptAnswer> run_script(const World& world, Resolver& resolver, const ScriptQuery& query) {
    Result<ScriptAnswer> answer = play_script(world, resolver, query);
    if (!answer || !answer->start.fits()) return answer;
    ScriptQuery other = query;
    other.run.explain = Explain::reasons;
    for (const double rate : compared_frame_rates) {
        RateOutcome outcome = answer->outcome;
        if (rate != query.performance.frame_rate) {
            other.performance.frame_rate = rate;
            const Result<ScriptAnswer> played = play_script(world, resolver, other);
            if (!played) return failure(played.error());
            outcome = played->outcome;
            outcome.agrees = is_same_outcome(*answer, *played);
        }
        answer->rates.push_back(std::move(outcome));
    }
    return answer;
}

std::string_view name_of(RunEnding ending) {
    constexpr std::array names{"at_rest", "hanging", "sliding", "in_flight", "lost"};
    return names.at(static_cast<std::size_t>(ending));
}

}  // namespace datscope
