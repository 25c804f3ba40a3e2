#include "tools/movement/walk_report.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "datscope/physics/place_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/flag_names.hpp"
#include "tools/json/query_json.hpp"
#include "tools/movement/explanation_text.hpp"

namespace datscope::tools {
namespace {

/// The tolerance of docs/model/queries.md 1.
constexpr double same_place = 0.002;
/// A goal given at the height of the ground is 0.005 below where the player stands.
constexpr double same_height = 0.01;

std::string list_text(const std::vector<std::string>& names) {
    return names.empty() ? "none" : joined(names, ", ");
}

std::string position_text(const Position& position) {
    return fmt::format("{} {}", to_string(position.cell), point_text(position.frame.origin));
}

std::string state_text(const MoverState& state) {
    const char* ground = state.on_walkable ? "on walkable ground" : "on ground too steep to walk on";
    return fmt::format("{}, {}", position_text(state.position), state.contact ? ground : "in the air");
}

std::string sphere_text(std::string_view name, const Sphere& sphere) {
    return fmt::format("{} of radius {} at z {}", name, short_number(sphere.radius), short_number(sphere.center.z));
}

std::string mover_text(const MoverQuery& query, const Mover& mover) {
    return fmt::format("Mover    {}{}{}; steps {} up and {} down\nFlags    {}\n",
                       query.setup ? "Setup " + to_string(query.setup) + ": " : "", sphere_text("foot", mover.foot),
                       mover.head ? ", " + sphere_text("head", *mover.head) : "", short_number(mover.step_up_height),
                       short_number(mover.step_down_height), list_text(names_of(mover.flags)));
}

std::string server_object_text(const ServerObject& object, const Mover& mover) {
    const Inclusion included = inclusion(mover, {object.state, object.traits, object.guid, object.attached});
    const bool has_bsp = (object.state & physics_state::has_physics_bsp) != 0;
    return fmt::format("Object   0x{:08X}: model {} in {}, state {}, shape source {}\n         {}: {}\n", object.guid,
                       to_string(object.model->id), position_text(object.position),
                       list_text(names_of_state(object.state)),
                       name_of(shape_source(*object.model, ObjectKind::server, has_bsp)), name_of(included.verdict),
                       describe(included.branch));
}

std::string setting_text(const WalkQuery& query, const WalkAnswer& answer) {
    constexpr std::size_t most_listed = 5;
    std::string text = mover_text(query.mover, answer.mover);
    for (const ServerObject& object : answer.objects) text += server_object_text(object, answer.mover);
    for (const ObjectKey& object : first_of(query.without, most_listed)) {
        text += fmt::format("Without  {} in {}\n", object_text(object), to_string(object.home));
    }
    if (query.without.size() > most_listed)
        text += fmt::format("         and {} more\n", query.without.size() - most_listed);
    return text;
}

/// Who is admitted is not in the DATs, so it is the user who can settle it. Empty if no unknown house decided.
std::string admission_advice(const Explanation& why) {
    const Reason* reason = why.decisive_reason();
    if (reason == nullptr || reason->event.rule != MoveRule::entry_unknown) return "";
    return fmt::format("If the house lets this player in, add --admit 0x{:08X}.\n", reason->event.obstacle->guid);
}

std::string misfit_text(const WalkQuery& query, const WalkAnswer& answer) {
    const Misfit misfit = *answer.start.misfit;
    std::string text =
        fmt::format("Start    {}\n\nThe mover does not fit: {}.\n", position_text(query.start), describe(misfit));
    if (misfit == Misfit::changed_cell || misfit == Misfit::drifted) {
        text += fmt::format("  It comes to rest in {}.\n", position_text(answer.start.state.position));
    }
    if (misfit == Misfit::changed_cell && query.start.cell.is_landcell() &&
        answer.start.state.position.cell.is_landcell()) {
        text +=
            "  The client gives a point on a border to the landcell east or north of it, but its cell search may pick "
            "the other.\n";
    }
    text += explanation_text(answer.start_explanation) + admission_advice(answer.start_explanation);
    if (!answer.would_fit)
        return text + "No place was found close by where it does. `datprobe at` shows what is there.\n";
    // Sliding does not mend a wrong room.
    const CellId cell = answer.would_fit->cell;
    const bool is_other_room = cell != query.start.cell && (cell.is_indoor() || query.start.cell.is_indoor());
    return text + fmt::format("{} where it fits:\n  {}\n", is_other_room ? "Start" : "Add --slide, or start",
                              teleloc(*answer.would_fit));
}

/// "held back: went 0.267 of 1.792 m, with 1 of 4 sub-steps undone"
std::string verdict_text(const MoverState& from, const Vec3& offset, const MoveResult& step, const Explanation& why) {
    if (step.status == MoveStatus::refused) return "refused, so nothing changes";
    if (step.status == MoveStatus::lost) return "lost: the client finds no cell for it";

    const DVec3 made = displacement(from.position, step.state.position);
    const DVec3 missed = wide(offset) - made;
    if (std::hypot(missed.x, missed.y) <= same_place && why.undone == 0) {
        if (std::abs(missed.z) <= same_height) return "arrived";
        return fmt::format("ended {} m {} its goal{}", short_number(std::abs(missed.z)),
                           missed.z > 0 ? "below" : "above",
                           from.contact && step.state.contact ? ", since a mover on the ground follows it" : "");
    }
    const std::string distance =
        fmt::format("{} of {} m", short_number(glm::length(made)), short_number(glm::length(wide(offset))));
    if (why.undone == 0) {
        return fmt::format("off course: went {}, and ended {} m from its goal", distance,
                           short_number(glm::length(missed)));
    }
    return fmt::format("held back: went {}, with {} of {} undone", distance, why.undone,
                       counted(why.substeps, "sub-step"));
}

std::string findings_text(const MoveResult& step) {
    std::string text = state_text(step.state);
    if (step.collision_normal) text += "; collision normal " + point_text(*step.collision_normal);
    if (step.hit_environment) text += "; hit the environment";
    const auto guid_text = [](std::uint32_t guid) { return fmt::format("0x{:08X}", guid); };
    if (!step.touched.empty()) text += "; touched " + joined(touched_ascending(step), ", ", guid_text);
    return text;
}

using ReasonKey = std::pair<MoveRule, std::string>;

ReasonKey key_of(const Reason& reason) {
    return {reason.event.rule, reason.event.obstacle ? obstacle_text(*reason.event.obstacle) : ""};
}

/// A move that brings nothing new gets only its decisive reason, so that a long push at one wall stays readable.
std::string reasons_text(const Explanation& why, std::set<ReasonKey>& told) {
    const std::size_t told_before = told.size();
    for (const Reason& reason : why.reasons) told.insert(key_of(reason));
    if (told.size() > told_before || !why.decisive || !why.trace.empty()) return explanation_text(why);
    return fmt::format("  as before: {}\n", summary_text(why));
}

std::string steps_text(const WalkQuery& query, const WalkAnswer& answer) {
    std::string text;
    std::set<ReasonKey> told;
    for (std::size_t i = 0; i < answer.steps.size(); ++i) {
        const MoverState& from = i == 0 ? answer.start.state : answer.steps[i - 1].state;
        const Explanation& why = answer.explanations[i];
        text += fmt::format("\nMove {} by {}: {}\n", i + 1, point_text(query.offsets[i]),
                            verdict_text(from, query.offsets[i], answer.steps[i], why));
        text += reasons_text(why, told);
        if (answer.steps[i].status != MoveStatus::lost)
            text += fmt::format("  now in {}\n", findings_text(answer.steps[i]));
    }
    return text;
}

/// The last move that was held back, else the last that anything turned; or the first of a run with the same cause.
std::optional<std::size_t> telling_move(const WalkAnswer& answer) {
    std::optional<std::size_t> found;
    int found_rank = 0;
    for (std::size_t i = 0; i < answer.explanations.size(); ++i) {
        const Reason* reason = answer.explanations[i].decisive_reason();
        if (reason == nullptr) continue;
        const int rank = answer.explanations[i].undone > 0 ? 2 : static_cast<int>(reason->event.obstacle.has_value());
        if (rank < found_rank) continue;
        if (rank > found_rank || !found || key_of(*reason) != key_of(*answer.explanations[*found].decisive_reason()))
            found = i;
        found_rank = rank;
    }
    return found;
}

std::string way_out_text(const Loss& loss) {
    const std::string expected = to_string(loss.expected);
    if (!loss.last_good.cell.is_indoor()) {
        return loss.expected
                   ? fmt::format("it crosses into {}, which {}", expected,
                                 loss.expected_is_present ? "the client does not find from there" : "the DATs lack")
                   : "it walks off the map";
    }
    if (!loss.portal)
        return fmt::format("it leaves the volume of room {} where that has no portal", to_string(loss.last_good.cell));
    const std::string portal = fmt::format("it passes portal {} (polygon {}) of room {}", loss.portal_index,
                                           loss.portal->polygon, to_string(loss.last_good.cell));
    if (loss.portal->is_dead_end())
        return portal + ", which leads nowhere: it names no room, and lacks the flag of an exit";
    if (!loss.expected_is_present)
        return fmt::format("{}, which leads {}, where the DATs have no cell", portal,
                           loss.portal->is_exit() ? "outdoors" : "to " + expected);
    return fmt::format("{}, which leads to {}; that cell does not hold the point behind it, so there is a gap", portal,
                       expected);
}

std::string loss_text(const Loss& loss, std::size_t move) {
    const std::string holder =
        loss.holder
            ? fmt::format("{} holds that point, but the client does not find it from there", to_string(loss.holder))
            : "no cell holds that point";
    return fmt::format("Lost     in move {}: {}\n         its next point is {}, and {}\n", move, way_out_text(loss),
                       point_text(loss.first_lost.frame.origin), holder);
}

/// Of a walk that is lost, the last position in a cell.
const Position& end_of(const WalkAnswer& answer) {
    return answer.loss ? answer.loss->last_good : answer.end().position;
}

}  // namespace

std::string walk_report_text(const World& world, const WalkQuery& query, const WalkAnswer& answer) {
    std::string text = setting_text(query, answer);
    if (!answer.start.fits()) return text + misfit_text(query, answer);

    text += fmt::format("Start    {}\n", state_text(answer.start.state));
    text += explanation_text(answer.start_explanation) + steps_text(query, answer);
    text += fmt::format("\nEnd      {}{}\n         {}\n", position_text(end_of(answer)),
                        answer.loss ? ", the last point in a cell" : "", teleloc(PlacesToGo(world)(end_of(answer))));
    if (answer.loss) return text + loss_text(*answer.loss, answer.steps.size());
    const std::optional<std::size_t> move = telling_move(answer);
    if (!move) return text + "Nothing was in the way.\n";
    const Event& event = answer.explanations[*move].decisive_reason()->event;
    text += event.obstacle ? fmt::format("Why      move {} met {}:\n         {}\n", *move + 1,
                                         obstacle_text(*event.obstacle), describe(event))
                           : fmt::format("Why      move {}: {}\n", *move + 1, describe(event));
    text += admission_advice(answer.explanations[*move]);
    return text + "\nA rule is listed where it first applied, as [name, section of docs/model/movement.md] x times.\n";
}

void write_walk_fields(JsonWriter& json, const World& world, const WalkQuery& query, const WalkAnswer& answer) {
    write_answer_fields(json.field("query", query), answer);
    json.object_if(answer.start.fits(), "end", [&] {
        json.field("cell", end_of(answer).cell).field("position", end_of(answer).frame.origin);
        json.field("teleloc", teleloc(PlacesToGo(world)(end_of(answer))));
    });
    if (!answer.loss) return;
    const Loss& loss = *answer.loss;
    json.key("lost").begin_object().field("why", way_out_text(loss)).field("position", loss.first_lost.frame.origin);
    json.field("portal", loss.portal ? std::optional(loss.portal_index) : std::nullopt);
    json.field("polygon", loss.portal ? std::optional(loss.portal->polygon) : std::nullopt);
    json.field("leads_to", loss.expected).field("leads_to_present", loss.expected_is_present);
    json.field("held_by", loss.holder).end_object();
}

}  // namespace datscope::tools
