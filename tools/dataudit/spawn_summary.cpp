#include "tools/dataudit/spawn_summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

std::uint64_t count_of(const SpawnCensus& census, SpawnWay way) {
    return census.by_way.at(static_cast<std::size_t>(way));
}

std::string spawn_census_text(const WorldReading& reading, const SpawnCensus& census) {
    using enum SpawnWay;
    return fmt::format(
        "Read {}, {} and {}.\n{} in {}: {} direct, {} linked, {} generated, {} conditional, {} never spawned.\n",
        counted(reading.row_counts.at("weenie"), "weenie"),
        counted(reading.row_counts.at("landblock_instance"), "instance"),
        counted(reading.row_counts.at("landblock_instance_link"), "link"), counted(census.instances, "instance"),
        counted(census.landblocks, "landblock"), with_commas(count_of(census, direct)),
        with_commas(count_of(census, linked)), with_commas(count_of(census, generated)),
        with_commas(count_of(census, conditional)), with_commas(census.never_spawned));
}

Coverage spawn_coverage(const SpawnQuestion& question, const WorldReading& reading, const SpawnCensus& census) {
    using enum FindingKind;
    const auto instances = [](std::uint64_t count) { return counted(count, "instance"); };
    const Selection& selection = question.selection;
    Coverage coverage;
    coverage.landblocks = selection.cells.empty() && selection.models.empty() && question.server.creatures
                              ? selection.landblocks
                              : std::vector<LandblockId>();
    coverage.kinds = {unsupported,   duplicate_key, missing_weenie, orphan,
                      dangling_link, guid_range,    bad_rotation,   duplicate};
    coverage.judged("rows", census.instances,
                    fmt::format("the rows of {}{}", instances(census.instances),
                                question.world == nullptr ? ", taking every Setup and cell to exist" : ""));
    coverage.judged("places", census.sited, "the Setups, cells and places of " + instances(census.sited));

    const auto statements = static_cast<std::uint64_t>(std::ranges::count_if(
        reading.complaints, [](const SqlComplaint& any) { return any.kind != SqlComplaint::Kind::duplicate_key; }));
    coverage.left_alone("statements", statements, counted(statements, "statement") + " that had no effect, or not all");
    coverage.left_alone(
        "further_statements", reading.further_complaints,
        with_commas(reading.further_complaints) + " more faults of the SQL, which are too many to list");
    if (question.world == nullptr) return coverage;

    coverage.kinds.insert(coverage.kinds.end(), {missing_setup, missing_motion_table, no_cell, wrong_cell, no_room,
                                                 displaced, floating, blocks_doorway});
    coverage.left_alone("absent_landblocks", census.in_absent_landblocks,
                        fmt::format("the places of {} in landblocks that the DATs lack, wholly or in part",
                                    instances(census.in_absent_landblocks)));
    coverage.left_alone("refused_bodies", census.bodies_refused,
                        fmt::format("the places of {} whose position, scale or spheres are past the limits",
                                    instances(census.bodies_refused)));
    coverage.left_alone("doorways", question.world->model(player_setup_id) == nullptr ? 1 : 0,
                        "doorways, since the DATs lack the player's Setup", Hides::nothing);
    return coverage;
}

void write_spawn_census(JsonWriter& json, const WorldReading& reading, const SpawnCensus& census) {
    json.key("rows").begin_object();
    for (const auto& [table, count] : reading.row_counts) json.field(table, count);
    json.end_object().field("landblocks", census.landblocks).field("instances", census.instances);
    json.key("by_spawn").begin_object();
    for (const SpawnWay way : spawn_ways) json.field(name_of(way), count_of(census, way));
    json.field("never", census.never_spawned).end_object().field("creatures_left_out", census.creatures_left_out);
}

}  // namespace

ReportSummary spawn_summary(const SpawnQuestion& question, const WorldReading& reading, const SpawnCensus& census) {
    std::string text = spawn_census_text(reading, census);
    if (census.creatures_left_out > 0)
        text += fmt::format("--no-creatures leaves out {} more.\n", with_commas(census.creatures_left_out));
    return {.text = std::move(text),
            .write_fields = [&](JsonWriter& json) { write_spawn_census(json, reading, census); },
            .coverage = spawn_coverage(question, reading, census)};
}

}  // namespace datscope::tools
