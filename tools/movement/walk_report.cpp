#include "tools/movement/walk_report.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "libdat/support/text.hpp"

#include "tools/io/text_table.hpp"
#include "tools/json/flag_names.hpp"
#include "tools/json/query_json.hpp"
#include "tools/json/query_output.hpp"
#include "tools/movement/explanation_text.hpp"
#include "tools/movement/mover_report.hpp"

namespace datscope::tools {
namespace {

/// The tolerance of docs/model/queries.md 1.
constexpr double same_place = 0.002;
/// A goal given at the height of the ground is 0.005 below where the player stands.
constexpr double same_height = 0.01;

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

/// Nothing is decisive that 0.1 mm reverses.
bool reverses(const std::optional<Tie>& tie, std::size_t move_index) {
    return tie && !tie->is_only_normal && tie->move == move_index + 1;
}

/// "move 2 is too close to call: ..."
std::string tie_text(const Tie& tie) {
    if (tie.is_only_normal)
        return fmt::format(
            "the collision normal of move {} is too close to call: 0.1 mm or rounding changes it, but not where the "
            "walk goes",
            tie.move);
    return fmt::format(
        "{} is too close to call: 0.1 mm or rounding {}, so a sound client may differ from here on",
        tie.move == 0 ? "the start" : fmt::format("move {}", tie.move),
        tie.metres > same_place ? fmt::format("puts its end {} m away", short_number(tie.metres)) : "reverses it");
}

std::string steps_text(const WalkQuery& query, const WalkAnswer& answer, const std::optional<Tie>& tie) {
    std::string text;
    std::set<ReasonKey> told;
    for (std::size_t i = 0; i < answer.steps.size(); ++i) {
        const MoverState& from = i == 0 ? answer.start.state : answer.steps[i - 1].state;
        const Explanation& why = answer.explanations[i];
        text += fmt::format("\nMove {} by {}: {}\n", i + 1, point_text(query.offsets[i]),
                            verdict_text(from, query.offsets[i], answer.steps[i], why));
        Explanation shown = why;
        if (reverses(tie, i)) shown.decisive.reset();
        text += reasons_text(shown, told);
        if (reverses(tie, i)) text += "  too close to call\n";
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

/// A walk has no time in it, which is easily taken for the client's own behaviour. Empty if that cannot mislead here.
std::string run_advice(const WalkQuery& query, const WalkAnswer& answer) {
    constexpr double noticeable = 0.05;  // Metres.
    if (answer.mover.flags.viewer) return "";
    if (!answer.end().contact)
        return "It ends in the air, since nothing falls in a walk. `datprobe run` lets it fall or fly on.\n";
    for (std::size_t i = 0; i < answer.steps.size(); ++i) {
        const MoverState& from = i == 0 ? answer.start.state : answer.steps[i - 1].state;
        const MoverState& to = answer.steps[i].state;
        if (!to.contact)
            return fmt::format("Move {} ends in the air, since nothing falls in a walk. `datprobe run` lets it fall.\n",
                               i + 1);
        const double rise = query.offsets[i].z;
        const double made = displacement(from.position, to.position).z;
        if (from.contact && answer.explanations[i].undone == 0 &&
            std::min(std::abs(rise), std::abs(rise - made)) > noticeable) {
            return fmt::format(
                "The ground swallows the z of move {}. To leave the ground, use `datprobe run --do jump` or `datprobe "
                "jump`.\n",
                i + 1);
        }
    }
    return "";
}

/// Of a walk that is lost, the last position in a cell.
const Position& end_of(const WalkAnswer& answer) {
    return answer.loss ? answer.loss->last_good : answer.end().position;
}

}  // namespace

std::string walk_report_text(const World& world, const WalkQuery& query, const WalkAnswer& answer,
                             const std::optional<Tie>& tie) {
    const std::string doubt = tie ? fmt::format("Tie      {}\n", tie_text(*tie)) : "";
    std::string text = setting_text(query, answer, names_of(answer.mover.flags));
    if (!answer.start.fits()) return text + misfit_text(query, answer) + doubt;

    text += fmt::format("Start    {}\n", state_text(answer.start.state));
    text += explanation_text(answer.start_explanation) + steps_text(query, answer, tie);
    text += fmt::format("\nEnd      {}{}\n         {}\n", position_text(end_of(answer)),
                        answer.loss ? ", the last point in a cell" : "", teleloc_to_go(world, end_of(answer)));
    text += doubt;
    if (answer.loss) return text + loss_text(*answer.loss, fmt::format("in move {}", answer.steps.size()));
    const std::optional<std::size_t> move = telling_move(answer);
    if (!move) return text + "Nothing was in the way.\n" + run_advice(query, answer);
    const Event& event = answer.explanations[*move].decisive_reason()->event;
    text += event.obstacle ? fmt::format("Why      move {} met {}:\n         {}\n", *move + 1,
                                         obstacle_text(*event.obstacle), describe(event))
                           : fmt::format("Why      move {}: {}\n", *move + 1, describe(event));
    if (reverses(tie, *move)) text += "         but that is too close to call\n";
    text += admission_advice(answer.explanations[*move]) + run_advice(query, answer);
    return text + "\n" + std::string(explanation_legend);
}

void write_walk_fields(JsonWriter& json, const World& world, const WalkQuery& query, const WalkAnswer& answer,
                       const std::optional<Tie>& tie) {
    WalkAnswer shown = answer;
    if (tie && tie->move > 0 && !tie->is_only_normal) shown.explanations.at(tie->move - 1).decisive.reset();
    write_answer_fields(json.field("query", query), shown);
    json.object_if(answer.start.fits(), "end", [&] { write_pasteable_fields(json, world, end_of(answer)); });
    if (answer.loss) write_loss_field(json, *answer.loss);
    json.object_if(tie.has_value(), "too_close", [&] {
        json.field("move", tie->move).field("metres", tie->metres).field("only_normal", tie->is_only_normal);
    });
}

}  // namespace datscope::tools
