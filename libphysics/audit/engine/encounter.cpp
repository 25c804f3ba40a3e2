#include "libphysics/audit/engine/encounter.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace datscope {
namespace {

/// A trace of more would take hundreds of megabytes.
constexpr std::size_t most_traced_moves = 2000;

std::string_view page_and_section(MoveRule rule) {
    static const std::vector<std::string> sections = [] {
        std::vector<std::string> all;
        for (int i = 0; i <= static_cast<int>(MoveRule::wedged); ++i)
            all.push_back("movement.md " + std::string(section_of(static_cast<MoveRule>(i))));
        return all;
    }();
    return sections.at(static_cast<std::size_t>(rule));
}

MetShape met_shape(const std::optional<Obstacle>& obstacle) {
    if (!obstacle) return MetShape::none;
    switch (obstacle->channel) {
        case Channel::restriction: return MetShape::restriction;
        case Channel::terrain: return MetShape::terrain;
        case Channel::walls: return MetShape::room;
        case Channel::building: return MetShape::building;
        case Channel::objects: break;
    }
    const ShapeSource source = obstacle->shape ? obstacle->shape->type : ShapeSource::bsp;
    return source == ShapeSource::sphere      ? MetShape::sphere
           : source == ShapeSource::cylsphere ? MetShape::cylsphere
                                              : MetShape::bsp;
}

/// Fills in a ModelAnswer, one moment after another.
class EncounterList {
public:
    EncounterList(ModelAnswer& answer, const PlaceQuery& query, const PlaceAnswer& placed)
        : answer_(answer),
          common_{{}, {}, Activity::placement, {}, kind_of_mover(query.mover), query.start.cell.is_indoor()} {
        ignores_object_ = std::ranges::any_of(placed.objects, [&](const ServerObject& object) {
            return inclusion(placed.mover, {object.state, object.traits, object.guid}).verdict == Verdict::ignored;
        });
        add_events(placed.start_explanation);
        end_moment(query.start, placed.start.state, placed.start_explanation);
        common_.activity = Activity::move;
    }

    void add(std::string_view rule, std::string_view section, MetShape shape = MetShape::none) {
        Encounter& met = moment_.emplace_back(common_);
        met.rule = rule;
        met.section = section;
        met.shape = shape;
    }

    void add_events(const Explanation& why) {
        const auto add_event = [&](const Event& event) {
            add(name_of(event.rule), page_and_section(event.rule), met_shape(event.obstacle));
        };
        for (const Reason& reason : why.reasons) add_event(reason.event);
        for (const TracedSubStep& traced : why.trace) std::ranges::for_each(traced.events, add_event);
    }

    void end_moment(const Position& from, const MoverState& end, const Explanation& why) {
        const Position& to = end.position;
        const auto is_round = [](const Encounter& met) {
            return met.shape == MetShape::sphere || met.shape == MetShape::cylsphere;
        };
        // The client also marks the top of a round shape as water.
        if (end.contact && end.contact->water && std::ranges::none_of(moment_, is_round))
            add("wading", "world.md 4.3", MetShape::terrain);
        if (why.reasons.empty())
            add("nothing_in_the_way", common_.activity == Activity::move ? "movement.md 8.2" : "movement.md 8.4");
        if (from.cell != to.cell)
            add(from.cell.landblock() == to.cell.landblock() ? "changed_cell" : "changed_landblock", "movement.md 7.1");
        if (ignores_object_) add("ignored_object", "movement.md 6.3");
        std::ranges::sort(moment_);
        moment_.erase(std::unique(moment_.begin(), moment_.end()), moment_.end());
        answer_.encounters.push_back(std::exchange(moment_, {}));
        answer_.explanations.push_back({why.reasons, why.decisive, why.substeps, why.undone, why.path});
        common_.indoors = to.cell.is_indoor();
    }

private:
    ModelAnswer& answer_;
    Encounter common_;
    bool ignores_object_ = false;
    Encounters moment_;
};

void list_encounters(const GroundQuery& /*query*/, const GroundAnswer& /*typed*/, ModelAnswer& answer) {
    answer.encounters = {{{"ground", "queries.md 3.1", Activity::look_up, MetShape::terrain, MoverKind::none, false}}};
}

void list_encounters(const CellsQuery& query, const CellsAnswer& /*typed*/, ModelAnswer& answer) {
    answer.encounters = {{{"cell_search", "queries.md 3.2", Activity::look_up, MetShape::none, MoverKind::none,
                           query.cell.is_indoor()}}};
}

void list_encounters(const PlaceQuery& query, const PlaceAnswer& placed, ModelAnswer& answer) {
    const EncounterList start(answer, query, placed);
}

void list_encounters(const WalkQuery& query, const WalkAnswer& walk, ModelAnswer& answer) {
    EncounterList list(answer, query, walk);
    for (std::size_t i = 0; i < walk.steps.size(); ++i) {
        const Explanation& why = walk.explained ? walk.explanations[i] : walk.start_explanation;
        list.add_events(why);
        list.end_moment((i == 0 ? walk.start.state : walk.steps[i - 1].state).position, walk.steps[i].state, why);
    }
}

/// The rules of motion.md that a frame plays.
void add_rules_of_time(EncounterList& list, const RunFrame& frame, const MoverState& before, const FrameResult& after) {
    if (after.steps != 1) list.add("clock", "motion.md 1");
    if (frame.jump || frame.launch) list.add("jump_or_launch", "motion.md 3.1");
    if (after.steps == 0) return;
    if (frame.controls.turn != 0) list.add("turning", "motion.md 2");
    if (frame.controls.own != Vec3()) list.add("own_motion", "motion.md 2");
    if (!before.on_walkable || frame.jump) list.add("flight", "motion.md 2");
    if (before.on_walkable && before.velocity != Vec3()) list.add("friction", "motion.md 2");
    if (before.on_walkable && !after.state.on_walkable && !frame.jump) list.add("take_off", "motion.md 3.2");
    if (after.collision_normal && before.velocity != Vec3()) list.add("bounce", "movement.md 8.3");
}

void list_encounters(const RunQuery& query, const RunAnswer& run, ModelAnswer& answer) {
    EncounterList list(answer, query, run);
    std::size_t step = 0;
    for (std::size_t i = 0; i < run.frames.size(); ++i) {
        const MoverState& before = i == 0 ? run.start.state : run.frames[i - 1].state;
        const Explanation none;
        const Explanation* telling = &none;
        for (const std::size_t end = std::min(step + run.frames[i].steps, run.trace.size()); step < end; ++step) {
            list.add_events(run.trace[step].explanation);
            if (telling->reasons.empty()) telling = &run.trace[step].explanation;
        }
        add_rules_of_time(list, query.frames[i], before, run.frames[i]);
        list.end_moment(before.position, run.frames[i].state, *telling);
    }
}

}  // namespace

MoverKind kind_of_mover(const MoverQuery& mover) {
    if (mover.flags.viewer) return MoverKind::camera;
    if (mover.flags.missile) return MoverKind::missile;
    const bool is_player =
        mover.setup == player_setup_id && mover.spheres.empty() && mover.scale == 1 && mover.flags == player_flags;
    return is_player ? MoverKind::player : MoverKind::other_body;
}

QueryResult<ModelAnswer> ask_model(QueryRunner& runner, BatchQuery query) {
    const auto ask = [&](const auto& typed) {
        return runner.run(typed).map([&](const auto& typed_answer) {
            ModelAnswer answer{transcript_of(typed_answer)};
            answer.transcript.landblock = landblock_of(query);
            list_encounters(typed, typed_answer, answer);
            answer.explanations.resize(answer.encounters.size());
            return answer;
        });
    };
    PlaceQuery* placement = placement_of(query);
    if (placement == nullptr) return std::visit(ask, query);
    placement->explain = move_count(query) <= most_traced_moves ? Explain::trace : Explain::reasons;
    QueryResult<ModelAnswer> answer = std::visit(ask, query);
    if (answer || answer.error().cause != Cause::over_limit) return answer;
    placement->explain = Explain::nothing;  // It may be only the explanation that is too long.
    return std::visit(ask, query);
}

std::string to_string(const Encounter& pattern) {
    constexpr std::array shapes{"",
                                ", on terrain",
                                ", on a room's polygon",
                                ", on a building",
                                ", on an object's BSP",
                                ", on a cylsphere",
                                ", on a sphere",
                                ", at a restriction"};
    constexpr std::array movers{"", ", for the player", ", for other bodies and flags", ", for a missile",
                                ", for the camera"};
    std::string text(pattern.rule);
    if (pattern.shape) text += shapes.at(static_cast<std::size_t>(*pattern.shape));
    if (pattern.activity == Activity::placement) text += ", in a placement";
    if (pattern.mover) text += movers.at(static_cast<std::size_t>(*pattern.mover));
    if (pattern.indoors) text += *pattern.indoors ? ", indoors" : ", outdoors";
    return text;
}

std::string_view name_of(Activity activity) {
    constexpr std::array names{"look_up", "placement", "move"};
    return names.at(static_cast<std::size_t>(activity));
}

std::string_view name_of(MetShape shape) {
    constexpr std::array names{"none", "terrain", "room", "building", "bsp", "cylsphere", "sphere", "restriction"};
    return names.at(static_cast<std::size_t>(shape));
}

std::string_view name_of(MoverKind mover) {
    constexpr std::array names{"none", "player", "other_body", "missile", "camera"};
    return names.at(static_cast<std::size_t>(mover));
}

}  // namespace datscope
