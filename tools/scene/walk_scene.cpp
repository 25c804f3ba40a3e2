#include "tools/scene/walk_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "libphysics/world/inspection.hpp"
#include "tools/io/text_table.hpp"
#include "tools/movement/explanation_text.hpp"
#include "tools/movement/mover_report.hpp"
#include "tools/movement/story_text.hpp"

namespace datscope::tools {
namespace {

constexpr const char* walk_group = "The walk";

/// What is blamed and by which rule, without the numbers that change from step to step. Empty if the way was clear.
std::string blame_of(const Explanation& explanation) {
    const Reason* reason = explanation.decisive_reason();
    if (reason == nullptr) return {};
    const Event& event = reason->event;
    return fmt::format("{} {}", name_of(event.rule), event.obstacle ? obstacle_text(*event.obstacle) : "");
}

/// The rule's obstacle carried the mover, or let it by.
bool is_support(MoveRule rule) {
    constexpr std::array rules{
        MoveRule::lifted_by_terrain, MoveRule::passed_through, MoveRule::settled, MoveRule::found_support,
        MoveRule::pushed_out,        MoveRule::stepped_up,     MoveRule::landed};
    return std::ranges::count(rules, rule) > 0;
}

/// The rule's obstacle is a floor that the mover could not leave.
bool is_rim(MoveRule rule) {
    return rule == MoveRule::half_radius || rule == MoveRule::edge_slide || rule == MoveRule::edge_stop;
}

bool is_hindrance(RunEventKind kind) {
    return kind == RunEventKind::hit || kind == RunEventKind::ran_into || kind == RunEventKind::held_at_edge ||
           kind == RunEventKind::wedged || kind == RunEventKind::hung;
}

std::vector<Position> path_of(const WalkAnswer& answer) {
    std::vector<Position> path{answer.start.state.position};
    for (std::size_t step = 0; step < answer.steps.size(); ++step) {
        const std::vector<Position>& substeps = answer.explanations[step].path;
        if (answer.steps[step].status != MoveStatus::refused) path.insert(path.end(), substeps.begin(), substeps.end());
        path.push_back(answer.steps[step].state.position);
    }
    return path;
}

}  // namespace

ItemIndex WalkScene::add_mover(std::string id, const Mover& mover, const Position& position, Layer layer) {
    add_landblock(position.cell.landblock());
    const ItemIndex item = add_item(layer == Layer::client ? "client" : "mover", std::move(id), position);
    const Transform frame(position.frame);
    const auto add_body = [&](const char* name, const Sphere& sphere) {
        add_sphere(item, layer, {narrow(frame.out(wide(sphere.center))), sphere.radius}, {{"sphere", name}});
    };
    add_body("foot", mover.foot);
    if (mover.head) add_body("head", *mover.head);
    return item;
}

std::optional<ItemIndex> WalkScene::add_path(std::string id, std::span<const Position> path, Layer layer) {
    if (path.size() < 2) return std::nullopt;
    for (const Position& position : path) add_landblock(position.cell.landblock());
    const ItemIndex item = add_item("path", std::move(id), path.front());
    const auto point_at = [&](std::size_t index) {
        return wide(path[index].frame.origin) +
               block_offset(path.front().cell.landblock(), path[index].cell.landblock());
    };
    // One rod stands for all the sub-steps of a straight stretch.
    constexpr double straight = 0.99999;
    std::size_t start = 0;
    for (std::size_t end = 1; end < path.size(); ++end) {
        if (end + 1 < path.size()) {
            const DVec3 so_far = point_at(end) - point_at(start);
            const DVec3 next = point_at(end + 1) - point_at(end);
            if (glm::dot(so_far, next) >= straight * glm::length(so_far) * glm::length(next)) continue;
        }
        add_rod(item, layer, point_at(start), point_at(end));
        start = end;
    }
    return item;
}

std::optional<ItemIndex> WalkScene::add_obstacle(const Obstacle& obstacle, Layer layer) {
    add_landblock(obstacle.landblock());
    const std::vector<Vec3> corners = obstacle.corners();
    if (corners.empty() && (!obstacle.shape || obstacle.channel == Channel::walls)) return add_cell(obstacle.cell);

    // A terrain triangle has no id of its own, so its corners tell it from the other one.
    std::string name = obstacle_text(obstacle);
    if (obstacle.triangle) name += " to " + point_text(corners.back()) + " by " + point_text(corners[1]);
    const auto [known, is_new] = obstacles_.try_emplace({name, layer});
    if (!is_new) return known->second;

    const Position place{obstacle.object ? obstacle.object->home : obstacle.cell,
                         {corners.empty() ? obstacle.shape->frame.origin : corners.front()}};
    Facts facts{{"channel", std::string(name_of(obstacle.channel))}, {"obstacle", obstacle_text(obstacle)}};
    const std::string id = obstacle.object ? to_string(obstacle.object->model) : to_string(obstacle.cell);
    known->second = add_item(std::string(style_of(layer).name), id, place, std::move(facts));
    if (corners.empty()) {
        add_shape(known->second, layer, *obstacle.shape);
    } else {
        add_polygon(known->second, layer, name, obstacle.polygon != nullptr ? obstacle.polygon->id : 0, corners);
    }
    return known->second;
}

void WalkScene::mark_obstacles(SceneNote& note, const Explanation& explanation) {
    const Reason* decisive = explanation.decisive_reason();
    if (decisive == nullptr) return;
    std::set<std::string> told;
    std::set<std::string> labelled;
    // A gap takes two things to block it, so what else applied in the deciding sub-step is shown too.
    for (const Reason& reason : explanation.reasons) {
        if (reason.substep != decisive->substep) continue;
        const Event& event = reason.event;
        // Each obstacle is told in full once, and from then on by its name.
        const bool is_known = event.obstacle && !told.insert(obstacle_text(*event.obstacle)).second;
        if (&reason != decisive) {
            note.facts.push_back({std::string(name_of(event.rule)),
                                  is_known ? fmt::format("at {}: {}", obstacle_name(*event.obstacle), describe(event))
                                           : event_text(event)});
        }
        if (!event.obstacle || (&reason != decisive && is_support(event.rule))) continue;
        const std::optional<ItemIndex> item = add_obstacle(*event.obstacle, Layer::blocker);
        if (!item || std::ranges::count(note.marks, *item, &SceneMark::item) > 0) continue;
        const std::string label =
            (is_rim(event.rule) ? "the rim of " : "in the way: ") + obstacle_name(*event.obstacle);
        // Two faces of one object share a label, and two objects of one model do not.
        const std::optional<ObjectKey>& object = event.obstacle->object;
        const bool is_labelled = !labelled.insert(label + (object ? point_text(object->origin) : "")).second;
        note.marks.push_back({*item, is_labelled ? "" : label, Layer::blocker, /*framed=*/false});
    }
}

void WalkScene::mark_misfit(SceneNote& note, const Mover& mover, const Explanation& explanation,
                            const std::optional<Position>& would_fit) {
    mark_obstacles(note, explanation);
    if (would_fit) note.marks.push_back({add_mover("that fits", mover, *would_fit), "it fits here", Layer::mover});
}

SceneNote WalkScene::note_on_mover(std::string group, std::string title, const Mover& mover, const Position& position) {
    const ItemIndex body = add_mover("at " + point_text(position.frame.origin), mover, position);
    return {.group = std::move(group), .title = std::move(title), .teleloc = item(body).teleloc, .subject = body};
}

void WalkScene::add_walk(const WalkQuery& query, const WalkAnswer& answer) {
    add_setting(walk_group, query, answer);
    add_path("of the mover", path_of(answer));
    add_steps(answer);
}

void WalkScene::add_setting(const std::string& group, const PlaceQuery& query, const PlaceAnswer& answer) {
    for (const ObjectKey& object : query.without) take_away(object);
    for (const ObjectQuery& object : query.objects) {
        if (const std::optional<ObjectKey> replaced = find_server_object(world(), object.guid)) take_away(*replaced);
    }
    SceneNote note = note_on_mover(group, "Start", answer.mover, answer.start.state.position);
    if (answer.start.fits()) {
        note.text = "The mover starts here.";
    } else {
        note.text = fmt::format("The mover does not fit here: {}.", describe(*answer.start.misfit));
        note.facts.push_back({"reason", summary_text(answer.start_explanation)});
        mark_misfit(note, answer.mover, answer.start_explanation, answer.would_fit);
    }
    add_note(std::move(note));
    open_at_last_note();
    for (const ServerObject& server : answer.objects) {
        const Object object = make_server_object(server);
        item(add_object(object)).facts.push_back({"guid", to_string(RecordId(server.guid))});
    }
}

SceneRun WalkScene::run_of(std::string name, const Mover& mover, const Position& start,
                           std::span<const RunFrame> frames, const std::function<Position(std::size_t)>& after) {
    SceneRun run{std::move(name), {mover.foot}, {{0, start.cell, start.frame.origin}}};
    if (mover.head) run.body.push_back(*mover.head);
    // Time counts by steps, as that of the events does.
    MotionClock clock;
    double seconds = 0;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const MotionClock::Steps steps = clock.frame(frames[i].seconds);
        if (steps.size() == 0) continue;
        for (const double step : steps) seconds += step;
        run.moments.push_back({static_cast<float>(seconds), after(i).cell, after(i).frame.origin});
    }
    return run;
}

void WalkScene::add_story(const std::string& group, const ScriptAnswer& run) {
    if (!run.start.fits()) return;
    add_path("of the mover: " + lower_case(group), run.path);
    SceneRun played = run_of(group, run.mover, run.start.state.position, first_of(run.query.frames, run.frames.size()),
                             [&](std::size_t frame) { return run.frames[frame].state.position; });
    const auto add_event = [&](double time, SceneNote note) {
        played.events.push_back({static_cast<float>(time), note_count()});
        add_note(std::move(note));
    };
    bool opens_at_obstacle = false;
    for (const RunEvent& event : run.events) {
        std::string kind(name_of(event.kind));
        std::ranges::replace(kind, '_', ' ');
        SceneNote note = note_on_mover(group, time_text(event.time) + ": " + kind, run.mover, event.position);
        note.text = "It " + run_event_text(event, run) + ".";
        note.facts.push_back({"velocity", point_text(event.velocity)});
        if (event.until > event.time) note.facts.push_back({"until", time_text(event.until)});
        if (event.explanation.decisive) note.facts.push_back({"reason", summary_text(event.explanation)});
        if (is_hindrance(event.kind)) {
            mark_obstacles(note, event.explanation);
        } else if (const std::optional<ItemIndex> ground =
                       event.obstacle ? add_obstacle(*event.obstacle, Layer::ground) : std::nullopt) {
            note.marks.push_back({*ground, obstacle_name(*event.obstacle), std::nullopt, /*framed=*/false});
        }
        add_event(event.time, std::move(note));
        if (event.kind == RunEventKind::lost || (is_hindrance(event.kind) && !std::exchange(opens_at_obstacle, true)))
            open_at_last_note();
    }
    if (!run.is_lost()) {
        const double end = run.spans.back().end;
        SceneNote note = note_on_mover(group, time_text(end) + ": end", run.mover, run.end().position);
        note.text = "The script ends in " + state_text(run.end()) + ".";
        add_event(end, std::move(note));
        if (!opens_at_obstacle) open_at_last_note();
    }
    add_run(std::move(played));
}

void WalkScene::add_steps(const WalkAnswer& answer) {
    std::vector<std::string> blames;
    for (const Explanation& explanation : answer.explanations) blames.push_back(blame_of(explanation));
    const bool all_clear = std::ranges::all_of(blames, &std::string::empty);

    std::size_t first = 0;
    for (std::size_t last = 0; last < answer.steps.size(); ++last) {
        const bool is_end = last + 1 == answer.steps.size();
        if (!is_end && blames[last + 1] == blames[last]) continue;
        if (is_end || !blames[last].empty()) {
            const MoveResult& step = answer.steps[last];
            const Reason* reason = answer.explanations[last].decisive_reason();
            const std::string steps =
                first == last ? fmt::format("Move {}", last + 1) : fmt::format("Moves {} to {}", first + 1, last + 1);
            const std::string title =
                fmt::format("{}: {}", steps, reason != nullptr ? name_of(reason->event.rule) : "clear");
            SceneNote note = note_on_mover(walk_group, title, answer.mover, step.state.position);
            note.text = summary_text(answer.explanations[last]);
            if (step.status != MoveStatus::ok) note.facts.push_back({"result", std::string(name_of(step.status))});
            mark_obstacles(note, answer.explanations[last]);
            add_note(std::move(note));
            if (all_clear || reason != nullptr) open_at_last_note();
        }
        first = last + 1;
    }
}

}  // namespace datscope::tools
