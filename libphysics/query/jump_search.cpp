#include "libphysics/query/jump_search.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libphysics/query/jump_trial.hpp"
#include "libphysics/query/scripted_run.hpp"
#include "libphysics/query/standing.hpp"

namespace datscope {
namespace {

constexpr HeldKeys running_ahead{.forward = 1};
constexpr HeldKeys walking_ahead{.forward = 1, .walking = true};
constexpr HeldKeys backing{.forward = -1};

/// A moment at which to jump, the actions that lead to it, and the jump but for its power.
struct Takeoff {
    Performer performer;
    Script approach;
    Action jump;
};

struct Trial {
    const Takeoff* takeoff = nullptr;
    Character character;
    double power = 0;
    Flight flight;
};

/// To the millisecond, which gives back the same number of steps.
Action held_for(const HeldKeys& keys, int steps, const Performer& performer) {
    return {ActionKind::hold, std::round(steps * performer.step_seconds() * 1000) / 1000, keys};
}

class JumpSearch {
public:
    JumpSearch(const JumpQuery& query, const RunPlayer& start, const JumpTarget& target)
        : query_(query), start_(start), target_(target) {}

    std::vector<Takeoff> standing_takeoffs() const {
        const Performer performer(start_, query_.performance);
        return {{performer, {}, {ActionKind::standing_jump, 0, running_ahead}},
                {performer, {}, {ActionKind::standing_jump, 0, walking_ahead}}};
    }

    Result<std::vector<Takeoff>> running_takeoffs() const {
        std::vector<Takeoff> takeoffs;
        Performer performer(start_, query_.performance);
        if (const Result<void> run = add_run_up(performer, {}, 0, takeoffs); !run) return failure(run.error());

        const double range = range_of(performer);
        int steps = 0;
        for (Performer next = performer; range_of(performer) < range + JumpQuery::max_back_up; ++steps) {
            if (const Result<void> taken = next.step(controls_of(character(), backing)); !taken)
                return failure(taken.error());
            if (!stands(next) || range_of(next) < range_of(performer) + least_progress) break;
            performer = next;
        }
        if (steps == 0) return takeoffs;
        return add_run_up(performer, {{held_for(backing, steps, performer)}}, range, takeoffs).map([&] {
            return takeoffs;
        });
    }

    /// The attempts lack their `run`.
    Result<JumpWay> search(const std::vector<Takeoff>& takeoffs) const {
        JumpWay way;
        const Result<std::optional<Trial>> best = least_power(takeoffs);
        if (!best) return failure(best.error());
        const Result<std::optional<Trial>> skilled = least_skill(takeoffs);
        if (!skilled) return failure(skilled.error());
        return describe(*best, has_landed(*best) ? way.least_power : way.best_miss)
            .and_then([&] { return describe(*skilled, way.least_skill); })
            .map([&] { return way; });
    }

private:
    static constexpr double least_progress = 0.01;  ///< Metres in a step.

    static bool stands(const Performer& performer) {
        return !performer.player().is_lost() && performer.state().on_walkable;
    }
    static bool has_landed(const std::optional<Trial>& trial) { return trial && trial->flight.lands; }
    const Character& character() const { return query_.performance.character; }
    double range_of(const Performer& performer) const { return target_.range_from(performer.state().position); }

    /// Runs at the goal for as long as that brings it nearer, down to `least_range`.
    Result<void> add_run_up(Performer performer, const Script& before, double least_range,
                            std::vector<Takeoff>& takeoffs) const {
        for (int steps = 1;; ++steps) {
            const double range = range_of(performer);
            if (Result<void> taken = performer.step(controls_of(character(), running_ahead)); !taken) return taken;
            if (!stands(performer)) return {};
            Script approach = before;
            approach.actions.push_back(held_for(running_ahead, steps, performer));
            takeoffs.push_back({performer, approach, {ActionKind::jump, 0, running_ahead}});
            takeoffs.push_back({performer, approach, {ActionKind::standing_jump, 0, walking_ahead}});
            if (range_of(performer) > range - least_progress || range_of(performer) < least_range) return {};
        }
    }

    /// Keeps in `best` the best flight so far. Of those that land it is the first, which has the simplest script.
    Result<void> try_all(const std::vector<Takeoff>& takeoffs, const Character& who, double power, bool only_in_reach,
                         std::optional<Trial>& best) const {
        const double upward = *jump_speed(who, power);
        for (const Takeoff& takeoff : takeoffs) {
            const double ahead = controls_of(who, takeoff.jump.keys).takeoff.y;
            if (only_in_reach && !target_.is_in_reach(takeoff.performer.state().position, ahead, upward)) continue;
            Performer performer = takeoff.performer;
            performer.set_character(who);
            const Result<Flight> flight = target_.try_jump(performer, {takeoff.jump.kind, power, takeoff.jump.keys});
            if (!flight) return failure(flight.error());
            if (!best || flight->is_better_than(best->flight)) best = Trial{&takeoff, who, power, *flight};
            if (flight->lands) break;
        }
        return {};
    }

    /// Or else the best miss.
    Result<std::optional<Trial>> least_power(const std::vector<Takeoff>& takeoffs) const {
        const auto speed_at = [&](int step) {
            return jump_speed(character(), static_cast<double>(step) / JumpQuery::power_steps);
        };
        std::optional<Trial> best;
        std::optional<Trial> strongest;
        for (int step = 1; step <= JumpQuery::power_steps; ++step) {
            if (step > 1 && speed_at(step) == speed_at(step - 1))
                continue;  // The lowest powers all give the least height.
            const bool is_strongest = speed_at(step) == speed_at(JumpQuery::power_steps);
            const double power = static_cast<double>(step) / JumpQuery::power_steps;
            const Result<void> tried =
                try_all(takeoffs, character(), power, !is_strongest, is_strongest ? strongest : best);
            if (!tried) return failure(tried.error());
            if (has_landed(best)) return best;
        }
        if (!best || !strongest) return strongest;
        // At a wall every power comes about as close, and it is the strongest that shows what is lacking.
        constexpr double clearly_closer = 1;  // Metres.
        Flight weaker = best->flight;
        weaker.closest += clearly_closer;
        return weaker.is_better_than(strongest->flight) ? best : strongest;
    }

    /// In fives, and then back over the last gap in ones.
    Result<std::optional<Trial>> least_skill(const std::vector<Takeoff>& takeoffs) const {
        constexpr int stride = 5;
        if (character().exhausted) return std::nullopt;
        const auto first_landing = [&](int least, int most, int step) -> Result<std::optional<Trial>> {
            Character who = character();
            for (int skill = least; skill <= most; skill += step) {
                who.jump_skill = skill;
                std::optional<Trial> best;
                if (const Result<void> tried = try_all(takeoffs, who, 1, true, best); !tried)
                    return failure(tried.error());
                if (has_landed(best)) return best;
            }
            return std::nullopt;
        };
        Result<std::optional<Trial>> coarse = first_landing(0, JumpQuery::max_skill, stride);
        if (!coarse || !*coarse) return coarse;
        const auto skill = static_cast<int>((*coarse)->character.jump_skill);
        return first_landing(std::max(skill - stride + 1, 0), skill, 1);
    }

    Result<bool> lands_at(double frame_rate, const Trial& trial) const {
        Performer performer(start_, {trial.character, frame_rate});
        for (const Action& action : trial.takeoff->approach.actions) {
            if (const Result<ActionSpan> done = performer.perform(action); !done) return failure(done.error());
        }
        if (!stands(performer)) return false;
        const Action& jump = trial.takeoff->jump;
        return target_.try_jump(performer, {jump.kind, trial.power, jump.keys}).map([](const Flight& flight) {
            return flight.lands;
        });
    }

    Result<void> describe(const std::optional<Trial>& trial, std::optional<JumpAttempt>& attempt) const {
        if (!trial) return {};
        const Takeoff& takeoff = *trial->takeoff;
        Script script = takeoff.approach;
        script.actions.push_back({takeoff.jump.kind, trial->power, takeoff.jump.keys});
        script.actions.push_back({ActionKind::rest});
        const Flight& flight = trial->flight;
        const bool walks_on = flight.lands && flight.last_walk;
        if (walks_on) script.actions.push_back(*flight.last_walk);
        attempt = {.query = {query_.run, script, {trial->character, query_.performance.frame_rate}},
                   .power = trial->power,
                   .takeoff = takeoff.performer.state().position,
                   .touchdown = flight.touchdown,
                   .rest = flight.rest,
                   .ends_with_walk = walks_on,
                   .closest = flight.closest,
                   .lands = flight.lands,
                   .can_walk_on = flight.can_walk_on};
        for (const double rate : compared_frame_rates) {
            const Result<bool> lands = flight.lands ? lands_at(rate, *trial) : true;
            if (!lands) return failure(lands.error());
            if (!*lands) attempt->rates_missed.push_back(rate);
        }
        return {};
    }

    const JumpQuery& query_;
    const RunPlayer& start_;
    const JumpTarget& target_;
};

Result<void> check_jump(const JumpQuery& query) {
    const DVec3 way = displacement(query.run.start, query.goal);
    if (!(query.within > 0 && query.within <= JumpQuery::max_within)) {
        return failure(Cause::bad_input,
                       fmt::format("the distance that counts as landing is {:g} m; it must be above 0 and at most {}",
                                   query.within, JumpQuery::max_within));
    }
    if (!(std::hypot(way.x, way.y) <= JumpQuery::max_distance)) {
        return failure(Cause::over_limit,
                       fmt::format("the goal is {:.0f} m from the start, and the limit is {}; start nearer",
                                   std::hypot(way.x, way.y), JumpQuery::max_distance));
    }
    if (!query.run.mover.flags.gravity)
        return failure(Cause::bad_input, "a mover without the flag gravity cannot jump");
    if (!jump_speed(query.performance.character, 1))
        return failure(Cause::bad_input, "the client allows no jump with a burden of 200% or more");
    return check_performance(query.performance);
}

/// What keeps the mover from a place. Nothing if it fits, or nothing in particular does.
std::optional<Event> objection_at(Resolver& resolver, const Mover& mover, const Position& place) {
    Explainer explainer;
    resolver.observe(&explainer);
    const Result<PlaceResult> placed = resolver.place(mover, place);
    resolver.observe(nullptr);
    const Explanation why = explainer.take();
    return placed && !placed->fits() && why.decisive ? std::optional(why.decisive_reason()->event) : std::nullopt;
}

/// A goal is often a point of a surface or the origin of an object, where no body quite fits. So it is looked for just
/// above, then beside, and then on top of the object that is there.
Result<Position> standing_at_goal(const QuerySetting& setting, const Mover& mover, const JumpQuery& query) {
    const Position goal{query.goal.cell, {query.goal.frame.origin}};
    Resolver& resolver = setting.resolver();
    const std::optional<Event> objection = objection_at(resolver, mover, goal);
    const auto objects_in = [&](Channel channel) {
        return objection && objection->obstacle && objection->obstacle->channel == channel;
    };
    if (objects_in(Channel::restriction)) {
        return failure(Cause::bad_input,
                       fmt::format("the goal is restricted by house 0x{:08X}, which must admit the mover",
                                   objection->obstacle->guid));
    }
    Result<std::optional<Position>> standing = standing_above(resolver, mover, goal, 0.5);
    const std::optional<Position> beside = standing && !*standing ? setting.where_it_fits(mover, goal) : std::nullopt;
    if (beside && glm::length(displacement(goal, *beside)) <= query.within)
        standing = standing_above(resolver, mover, *beside, 0);
    if (standing && !*standing && objects_in(Channel::objects)) standing = standing_above(resolver, mover, goal, 5);
    if (!standing) return failure(standing.error());
    if (*standing) return **standing;
    return failure(
        Cause::bad_input,
        fmt::format("the mover cannot stand at the goal: {}. `datprobe at` shows what is there",
                    objection ? "it does not fit there" : "there is no walkable ground within a step below it"));
}

/// Places the mover at the goal and at the start, and turns the query to face from one to the other.
Result<JumpAnswer> face_goal(QuerySetting& setting, JumpQuery& query) {
    Result<RunAnswer> begun = begin_run(setting, query.run);
    if (!begun) return failure(begun.error());
    if (!begun->start.fits()) return JumpAnswer{*begun, query.goal};
    const Result<Position> goal = standing_at_goal(setting, begun->mover, query);
    if (!goal) return failure(goal.error());
    const DVec3 way = displacement(begun->start.state.position, *goal);
    // To a hundredth of a degree, so that a command that repeats the jump is short.
    query.run.heading = static_cast<float>(std::round(heading_of(way.x, way.y) * 100) / 100);
    return begin_run(setting, query.run).map([&](const RunAnswer& facing) {
        return JumpAnswer{facing, *goal, query.run.heading};
    });
}

Result<JumpAnswer> find_jumps(const World& world, Resolver& resolver, JumpQuery query) {
    query.run.frames.clear();
    query.run.explain = Explain::reasons;
    QuerySetting setting(world, resolver);
    Result<JumpAnswer> faced = face_goal(setting, query);
    if (!faced || !faced->start.fits()) return faced;
    JumpAnswer& answer = *faced;
    if (!answer.start.state.on_walkable)
        return failure(Cause::bad_input,
                       "there is no walkable ground at the start, or within a step below it, to jump from");

    const JumpTarget target(setting, answer.goal, query.within);
    const RunPlayer start(setting, query.run, answer);
    const JumpSearch search(query, start, target);
    return target.is_walked_to(answer.mover, answer.start.state)
        .and_then([&](bool can_walk) {
            answer.can_walk = can_walk;
            return search.search(search.standing_takeoffs());
        })
        .and_then([&](JumpWay standing) {
            answer.standing = std::move(standing);
            return search.running_takeoffs();
        })
        .and_then([&](const std::vector<Takeoff>& takeoffs) { return search.search(takeoffs); })
        .map([&](JumpWay running) {
            answer.running = std::move(running);
            return answer;
        });
}

}  // namespace

Result<JumpAnswer> search_jumps(const World& world, Resolver& resolver, const JumpQuery& query) {
    if (const Result<void> sound = check_jump(query); !sound) return failure(sound.error());
    Result<JumpAnswer> answer = find_jumps(world, resolver, query);
    if (!answer) return answer;
    for (JumpWay* approach : {&answer->standing, &answer->running}) {
        for (std::optional<JumpAttempt>* attempt :
             {&approach->least_power, &approach->least_skill, &approach->best_miss}) {
            if (!*attempt) continue;
            Result<ScriptAnswer> run = run_script(world, resolver, (*attempt)->query);
            if (!run) return failure(run.error());
            (*attempt)->run = std::move(*run);
        }
    }
    return answer;
}

}  // namespace datscope
