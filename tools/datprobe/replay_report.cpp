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

Vec3 in_capture(const Position& position, LandblockId center) {
    return to_center_frame(position.frame.origin, position.cell.landblock(), center);
}

void write_position_fields(JsonWriter& json, const Position& position, LandblockId center) {
    json.field("cell", position.cell).field("position", position.frame.origin);
    json.field("world_position", in_capture(position, center)).field("teleloc", teleloc(position));
}

void write_end_fields(JsonWriter& json, const MoveResult& end, LandblockId center) {
    write_position_fields(json, end.state.position, center);
    json.field("on_ground", end.state.on_walkable).field("collision_normal", end.collision_normal);
}

Vec3 offset_of(const RecordedMove& move) {
    return narrow(wide(move.target) - wide(move.start.position.frame.origin));
}

std::string record_name(const ReplayDifference& difference) {
    return fmt::format("line {}{}", difference.line,
                       difference.tick ? fmt::format(" (tick {})", *difference.tick) : "");
}

std::string disagreements_text(const ReplayedMove& replayed) {
    return joined(replayed.disagreements, ", ", [&](Disagreement what) {
        return fmt::format("{}{}", name_of(what),
                           what == Disagreement::position ? " by " + short_number(replayed.distance) + " m" : "");
    });
}

std::string end_text(const MoveResult& end) {
    return fmt::format("{} {}, {}, {}", to_string(end.state.position.cell), point_text(end.state.position.frame.origin),
                       end.state.on_walkable ? "on the ground" : "not on the ground",
                       end.collision_normal ? "collision normal " + point_text(*end.collision_normal) : "no collision");
}

/// What could excuse the client, or nothing.
std::string_view excuse(const ReplayDifference& difference) {
    if (difference.agrees_as_player)
        return "they agree if the client used the player's own spheres: --setup 0x02000001";
    if (suggests_server_object(difference.move, difference.replayed))
        return "the client may have met a door or a creature";
    return {};
}

}  // namespace

void write_json(JsonWriter& json, const ReplayDifference& difference) {
    const auto& [line, tick, center, move, replayed, agrees_as_player] = difference;
    json.begin_object().field("line", line).field("tick", tick).field("center", center);
    json.field("differs_in", replayed.disagreements).field("distance", replayed.distance);
    json.key("start").begin_object();
    write_position_fields(json, move.start.position, center);
    json.field("on_ground", move.ground_unknown || move.start.on_walkable).end_object();
    json.field("offset", offset_of(move));
    json.key("client").begin_object();
    write_end_fields(json, move.client, center);
    json.end_object().key("retail").begin_object();
    write_end_fields(json, replayed.retail, center);
    json.end_object().field("result", replayed.retail.status).field("explanation", replayed.explanation);
    json.field("agrees_as_player", agrees_as_player);
    json.field("could_be_server_object", suggests_server_object(move, replayed)).end_object();
}

void write_summary_fields(JsonWriter& json, const ReplaySummary& summary) {
    json.field("center", summary.centers.front().center).field("center_inferred", !summary.center_given);
    json.objects("centers", summary.centers, [&](const CenterUse& use) {
        json.field("landblock", use.center).field("first_line", use.first_line).field("records", use.records);
    });
    json.key("summary").begin_object().field("records", summary.replayed).field("different", summary.different);
    json.field("skipped", summary.skipped).field("first_different_line", summary.first_different_line);
    json.field("tolerance", summary.tolerance).end_object().field("not_recorded", blind_spots);
}

std::string difference_text(const ReplayDifference& difference) {
    const RecordedMove& move = difference.move;
    const ReplayedMove& replayed = difference.replayed;
    std::string text = fmt::format("{}: {}\n", record_name(difference), disagreements_text(replayed));
    text += fmt::format("  from    {}\n", teleloc(move.start.position));
    if (difference.center != move.start.position.cell.landblock()) {
        text += fmt::format("          {} in the capture\n",
                            point_text(in_capture(move.start.position, difference.center)));
    }
    text += fmt::format("  by      {}\n  client  {}\n", point_text(offset_of(move)), end_text(move.client));
    text += fmt::format(
        "  retail  {}{}\n", end_text(replayed.retail),
        replayed.retail.status == MoveStatus::ok ? "" : fmt::format(" ({})", name_of(replayed.retail.status)));
    text += fmt::format("  why     {}\n", summary_text(replayed.explanation));
    if (!excuse(difference).empty()) text += fmt::format("  but     {}\n", excuse(difference));
    return text + explanation_text(replayed.explanation, "    ");
}

std::string difference_line(const ReplayDifference& difference) {
    const std::string_view but = excuse(difference);
    return fmt::format("{}: {}. In retail: {}{}{}\n", record_name(difference), disagreements_text(difference.replayed),
                       summary_text(difference.replayed.explanation), but.empty() ? "" : "; ", but);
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
    text += ".\nA capture does not record:\n";
    for (const std::string_view blind_spot : blind_spots) text += fmt::format("  - {}\n", blind_spot);
    return text;
}

}  // namespace datscope::tools
