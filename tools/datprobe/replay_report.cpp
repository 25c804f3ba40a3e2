#include "tools/datprobe/replay_report.hpp"

#include <fmt/core.h>

#include <array>

#include "datscope/physics/place_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/explanation_json.hpp"
#include "tools/movement/explanation_text.hpp"

namespace datscope::tools {
namespace {

constexpr std::array<std::string_view, 3> blind_spots{
    "the server's doors and creatures, so a client that stops where retail goes on may have met one",
    "who is admitted to a house, so every house was taken to admit the mover",
    "whether the client used a Setup's spheres instead of the recorded radius and height (see --setup)",
};

constexpr std::array<std::string_view, 3> blind_spots_of_log{
    "the mover's body and flags, so each was taken for a player; for a creature, give --entity and --setup",
    "the camera's sweeps apart from the player's moves: those start off the ground, and will differ",
    blind_spots[1],
};

std::vector<std::string_view> blind_spots_of(const ReplaySummary& summary) {
    const auto& usual = summary.logged_movers.empty() ? blind_spots : blind_spots_of_log;
    std::vector<std::string_view> spots(usual.begin(), usual.end());
    if (!summary.has_server) return spots;
    if (summary.logged_movers.empty()) spots.erase(spots.begin());
    spots.insert(spots.begin(),
                 "which doors were open and where creatures had walked (see --open and --no-creatures), nor players "
                 "and whatever else no row places");
    return spots;
}

Vec3 in_capture(const Position& position, LandblockId center) {
    return to_center_frame(position.frame.origin, position.cell.landblock(), center);
}

void write_position_fields(JsonWriter& json, const Position& position, LandblockId center, const Position& to_go) {
    json.field("cell", position.cell).field("position", position.frame.origin);
    json.field("world_position", in_capture(position, center)).field("teleloc", teleloc(to_go));
}

void write_end_fields(JsonWriter& json, const MoveResult& end, LandblockId center, const Position& to_go) {
    write_position_fields(json, end.state.position, center, to_go);
    json.field("on_ground", end.state.on_walkable).field("collision_normal", end.collision_normal);
}

Vec3 offset_of(const RecordedMove& move) {
    return narrow(wide(move.target) - wide(move.start.position.frame.origin));
}

std::string record_name(const ReplayDifference& difference) {
    if (difference.tick) return fmt::format("line {} (tick {})", difference.line, *difference.tick);
    if (difference.move.rounding > 0)
        return fmt::format("line {} (mover 0x{:08X})", difference.line, *difference.entity);
    return fmt::format("line {}", difference.line);
}

std::string disagreements_text(const ReplayedMove& replayed) {
    return joined(replayed.disagreements, ", ", [&](Disagreement what) {
        return fmt::format("{}{}", name_of(what),
                           what == Disagreement::position ? " by " + short_number(replayed.distance) + " m" : "");
    });
}

std::string end_text(const MoveResult& end, const RecordedParts& parts = {}) {
    std::string text =
        (parts.cell ? to_string(end.state.position.cell) + " " : "") + point_text(end.state.position.frame.origin);
    if (parts.on_ground) text += end.state.on_walkable ? ", on the ground" : ", not on the ground";
    if (!parts.hit) return text;
    if (!end.collision_normal) return text + ", no collision";
    return text + (parts.normal ? ", collision normal " + point_text(*end.collision_normal) : ", a collision");
}

bool could_be_server_object(const ReplayedMove& replayed) {
    return replayed.cause.kind == DifferenceCause::Kind::client_obstacle;
}

std::string cause_text(const DifferenceCause& cause) {
    switch (cause.kind) {
        case DifferenceCause::Kind::rule: return "in retail, " + event_text(*cause.event);
        case DifferenceCause::Kind::client_obstacle:
            return "the client met something that retail did not; it may have been a door or a creature";
        case DifferenceCause::Kind::other_cell: return "they end at the same point, and the client names another cell";
        case DifferenceCause::Kind::unknown: break;
    }
    return "nothing that retail did accounts for it";
}

constexpr std::string_view as_player = "they agree if the client used the player's own spheres: --setup 0x02000001";

}  // namespace

Coverage coverage_of(const ReplaySummary& summary, const World& world) {
    Coverage coverage;
    coverage.judged("records", summary.replayed, "the end position of " + counted(summary.replayed, "record"));
    const auto add_part = [&](std::string_view key, std::uint64_t given, std::string_view what) {
        coverage.judged(key, given, fmt::format("{} of {}", what, with_commas(given)));
        coverage.left_alone(
            key, summary.replayed - given,
            fmt::format("{} of {} without a usable one", what, counted(summary.replayed - given, "record")));
    };
    add_part("cells", summary.with_cell, "the end cell");
    add_part("on_ground", summary.with_on_ground, "the ground contact");
    add_part("collision_normals", summary.with_normal, "the collision normal");
    coverage.left_alone("server_objects", summary.against_server_objects,
                        counted(summary.against_server_objects, "move") +
                            (summary.has_server ? " against an object that no row of the server's places"
                                                : " against a door or a creature, which the DATs do not hold"));
    coverage.left_alone("other_movers", summary.of_other_movers,
                        counted(summary.of_other_movers, "move") + " of other movers than that of --entity");
    coverage.left_alone("other_lines", summary.other_lines,
                        counted(summary.other_lines, "other line") + " of the log; dataudit log reads those");
    coverage.left_alone("unreadable_lines", summary.skipped,
                        counted(summary.skipped, "line") + " that cannot be read or run");
    coverage.left_alone("lost_end", summary.cut_off_line ? 1 : 0, "the last line, which is cut off");
    coverage.left_alone(world);
    coverage.unknown_keys = summary.unknown_keys;
    return coverage;
}

void write_json(JsonWriter& json, const ReplayDifference& difference) {
    const auto& [line, tick, entity, center, move, replayed, to_go, agrees_as_player] = difference;
    json.begin_object().field("line", line).field("tick", tick).field("center", center);
    json.field("entity", entity ? std::optional(Hex{*entity}) : std::nullopt);
    json.field("cause", name_of(replayed.cause)).field("why", cause_text(replayed.cause));
    json.field("differs_in", replayed.disagreements).field("distance", replayed.distance);
    json.key("start").begin_object();
    write_position_fields(json, move.start.position, center, to_go.start);
    json.field("on_ground", move.ground_unknown || move.start.on_walkable).end_object();
    json.field("offset", offset_of(move));
    json.key("client").begin_object();
    write_end_fields(json, move.client, center, to_go.client);
    json.end_object().key("retail").begin_object();
    write_end_fields(json, replayed.retail, center, to_go.retail);
    json.end_object().field("result", replayed.retail.status).field("explanation", replayed.explanation);
    json.field("agrees_as_player", agrees_as_player);
    json.field("could_be_server_object", could_be_server_object(replayed)).end_object();
}

void write_summary_fields(JsonWriter& json, const ReplaySummary& summary) {
    json.field("center", summary.centers.front().center).field("center_inferred", !summary.center_given);
    json.objects("centers", summary.centers, [&](const CenterUse& use) {
        json.field("landblock", use.center).field("first_line", use.first_line).field("records", use.records);
    });
    json.key("summary").begin_object().field("records", summary.replayed).field("different", summary.different);
    json.field("skipped", summary.skipped).field("first_different_line", summary.first_different_line);
    json.field("tolerance", summary.tolerance).field("judged", summary.coverage).key("by_cause").begin_object();
    for (const auto& [cause, count] : summary.by_cause) json.field(cause, count);
    json.end_object().end_object().field("not_recorded", blind_spots_of(summary));
}

std::string difference_text(const ReplayDifference& difference) {
    const RecordedMove& move = difference.move;
    const ReplayedMove& replayed = difference.replayed;
    std::string text = fmt::format("{}: {}\n", record_name(difference), disagreements_text(replayed));
    text += fmt::format("  from    {}\n", teleloc(difference.to_go.start));
    if (difference.center != move.start.position.cell.landblock()) {
        text += fmt::format("          {} in the capture\n",
                            point_text(in_capture(move.start.position, difference.center)));
    }
    text += fmt::format("  by      {}\n  client  {}\n", point_text(offset_of(move)), end_text(move.client, move.parts));
    text += fmt::format(
        "  retail  {}{}\n", end_text(replayed.retail),
        replayed.retail.status == MoveStatus::ok ? "" : fmt::format(" ({})", name_of(replayed.retail.status)));
    text += fmt::format("  why     {}\n", cause_text(replayed.cause));
    if (difference.agrees_as_player) text += fmt::format("  but     {}\n", as_player);

    return text + explanation_text(replayed.explanation, "    ");
}

std::string difference_line(const ReplayDifference& difference) {
    return fmt::format("{}: {}; {}{}\n", record_name(difference), disagreements_text(difference.replayed),
                       cause_text(difference.replayed.cause),
                       difference.agrees_as_player ? fmt::format("; but {}", as_player) : "");
}

std::string summary_text(const ReplaySummary& summary) {
    std::string text;
    for (const CenterUse& use : summary.centers) {
        text +=
            fmt::format("Centre {} ({}): {} from line {}\n", to_string(use.center),
                        summary.center_given ? "given" : "inferred", counted(use.records, "record"), use.first_line);
    }
    text += fmt::format("{} replayed, {} different from retail", counted(summary.replayed, "record"),
                        with_commas(summary.different));
    if (summary.first_different_line) text += fmt::format(", the first at line {}", *summary.first_different_line);
    if (summary.skipped > 0) text += fmt::format("; {} skipped", counted(summary.skipped, "line"));
    text += ".\n";
    const auto count_text = [](const auto& entry) {
        return fmt::format("{} ({})", entry.first, with_commas(entry.second));
    };
    if (summary.different > 0) text += fmt::format("Causes: {}.\n", joined(summary.by_cause, ", ", count_text));
    text += summary.coverage.text();
    if (summary.logged_movers.size() > 1)
        text += fmt::format("The lines are of {} different movers.\n", with_commas(summary.logged_movers.size()));
    text += summary.logged_movers.empty() ? "A capture does not record:\n" : "A log does not show:\n";
    for (const std::string_view blind_spot : blind_spots_of(summary)) text += fmt::format("  - {}\n", blind_spot);
    return text;
}

}  // namespace datscope::tools
