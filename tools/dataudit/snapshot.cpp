// dataudit snapshot: what a client says that it has registered, against retail.
#include <fmt/core.h>
#include <algorithm>

#include "tools/cli/context.hpp"
#include "tools/dataudit/commands.hpp"
#include "tools/io/text_table.hpp"
#include "tools/snapshot/snapshot_reader.hpp"

namespace datscope::tools {
namespace {

struct SnapshotOptions {
    std::string file;
    std::optional<double> max_lag_ms;
};

Finding unknown_types_note(const NameCounts& types) {
    return {.kind = FindingKind::unknown_type,
            .message = "Lines of these types are ignored: " + types.text(),
            .count = types.total()};
}

std::string summary_text(const std::string& name, const SnapshotCounts& counts) {
    std::string text = fmt::format("{}: {} and {} in {}", name, counted(counts.objects, "object"),
                                   counted(counts.cells, "cell"), counted(counts.landblocks, "landblock"));
    if (counts.poses > 0) {
        text +=
            fmt::format("; {} of {}", counted(counts.poses, "pose"), counted(counts.moving_objects, "moving object"));
    }
    return text + ".\n";
}

std::string absent_text(const std::vector<LandblockId>& landblocks) {
    constexpr std::size_t most_named = 5;
    return fmt::format("{} that the DATs lack ({}{})", counted(landblocks.size(), "landblock"),
                       joined(first_of(landblocks, most_named), ", "), landblocks.size() > most_named ? ", ..." : "");
}

bool bears_on(const SnapshotCounts& counts, FindingKind kind, const Finding& pattern) {
    if (kind == FindingKind::shadow_stuck)
        return pattern.id ? counts.moving_ids.contains(*pattern.id) : counts.poses > 0;
    if (kind == FindingKind::phantom_cell) return counts.cells > 0;
    if (pattern.cell && !pattern.model) return counts.rooms.contains(pattern.cell);
    if (counts.loaded_landblocks == 0 || !pattern.landblock)
        return counts.loaded_landblocks > 0 && counts.of_other_kinds.empty();
    const auto [first, end] = counts.of_other_kinds.equal_range({*pattern.landblock, pattern.model});
    return std::none_of(
        first, end, [&](const auto& unseen) { return !pattern.origin || same_point(unseen.second, *pattern.origin); });
}

/// The result refers to `counts`.
Coverage snapshot_coverage(const SnapshotReading& reading, const SnapshotCounts& counts, bool has_server) {
    Coverage coverage;
    const auto objects = [](std::uint64_t count) { return counted(count, "object"); };
    const std::uint64_t unread_server_lines = has_server ? 0 : counts.server_objects;
    const ServerLineCounts& sent = counts.of_population;
    coverage.judged("lines", reading.tally.read - unread_server_lines - reading.unknown_types.total());
    coverage.judged("objects", counts.objects);
    coverage.judged("frames", counts.frames, "the frames of " + objects(counts.frames));
    coverage.judged("scales", counts.scales);
    coverage.judged("shapes", counts.shapes, "the shapes of " + objects(counts.shapes));
    coverage.judged("cells", counts.object_cells, "the cells of " + objects(counts.object_cells));
    coverage.judged("rooms", counts.cells, "the frames of " + counted(counts.cells, "room"));
    coverage.judged("expected_objects", counts.expected,
                    fmt::format("whether it has {} of retail's{}", with_commas(counts.expected),
                                counts.of_other_kinds.empty() ? "" : R"(, those of its "kinds")"));
    coverage.judged("poses", counts.poses, counted(counts.poses, "pose"));
    if (has_server)
        coverage.judged("server_objects", sent.judged, with_commas(sent.judged) + " of the server's objects");

    coverage.left_alone("shapes", counts.without_shapes,
                        fmt::format(R"(the shapes of {} without "shapes")", objects(counts.without_shapes)),
                        Hides::shapes);
    coverage.left_alone("cells", counts.without_cells,
                        fmt::format(R"(the cells of {} without "cells")", objects(counts.without_cells)), Hides::cells);
    coverage.left_alone("cells_under_mistake", counts.cells_under_mistake,
                        fmt::format("the cells of {}, which may only follow from the wrong frames",
                                    objects(counts.cells_under_mistake)),
                        Hides::cells);
    coverage.left_alone("misplaced_shapes", counts.misplaced_shapes,
                        fmt::format("the shapes of {} in the wrong place", objects(counts.misplaced_shapes)),
                        Hides::shapes);
    coverage.left_alone("misplaced_cells", counts.misplaced_cells,
                        fmt::format("the cells of {} in the wrong place", objects(counts.misplaced_cells)),
                        Hides::cells);
    coverage.left_alone("shapeless_objects", counts.shapeless_strangers,
                        objects(counts.shapeless_strangers) + " without a shape that retail does not have",
                        Hides::nothing);

    coverage.left_alone("missing_objects", counts.unloaded_landblocks,
                        fmt::format(R"(missing objects in {} without a "landblock" line)",
                                    counted(counts.unloaded_landblocks, "landblock")));
    coverage.left_alone("absent_landblocks", counts.absent_landblocks.size(),
                        "missing objects in " + absent_text(counts.absent_landblocks));
    coverage.left_alone("server_lines", unread_server_lines,
                        counted(unread_server_lines, "line") + " of the server's objects", Hides::nothing);
    coverage.left_alone("server_strangers", sent.strangers,
                        objects(sent.strangers) + " of the server's that no row places there, such as players and loot",
                        Hides::nothing);
    coverage.left_alone("moved_creatures", sent.moved_creatures,
                        fmt::format("the frames and cells of {} away from where the server spawns them",
                                    counted(sent.moved_creatures, "creature")),
                        Hides::nothing);
    coverage.left_alone("unknown_types", reading.unknown_types.total(),
                        counted(reading.unknown_types.total(), "line") + " of an unknown type");
    coverage.left_alone(reading.tally);
    coverage.unknown_keys = reading.unknown_keys;
    if (counts.landblocks > 0) coverage.landblocks = counts.judged_landblocks;
    using enum FindingKind;
    coverage.kinds = {phantom_shape, missing_shape,    wrong_shape,         wrong_cells,  misplaced,
                      stale_frame,   duplicate_object, phantom_object,      phantom_cell, missing_object,
                      shadow_stuck,  rotation_order,   rotation_conjugated, axes_swapped, furniture_in_room_frame};
    coverage.bears_on = [&counts](FindingKind kind, const Finding& pattern) { return bears_on(counts, kind, pattern); };
    return coverage;
}

void run_snapshot(Context& context, const SnapshotOptions& options) {
    const double max_lag_ms = options.max_lag_ms.value_or(default_max_lag_ms);
    if (max_lag_ms < 0) refuse("--max-lag-ms takes a time of 0 or more");
    TextInput input = context.input(options.file);
    SnapshotAudit audit(context.world());
    FindingReport report = context.finding_report("snapshot-audit");

    const SnapshotReading reading = require(read_snapshot(input, audit));
    const datscope::SnapshotOptions settings{max_lag_ms, reading.tally.cut_off, reading.has_lost_lines()};
    if (!audit.has_something_to_judge(settings)) {
        refuse(nothing_usable(
                   input, reading.tally,
                   reading.tally.complaints.empty()
                       ? "it has no object of the DATs, no cell and no pose, and the DATs have no solid "
                         "object in a landblock that it names; the server's objects are judged only with --server"
                       : "no object, cell or pose of it can be read")
                   .message);
    }
    for (const Finding& complaint : reading.tally.complaints) report.add(complaint);
    if (!reading.unknown_types.counts().empty()) report.add(unknown_types_note(reading.unknown_types));
    const SnapshotCounts counts = audit.finish(settings, report.sink());
    if (!counts.has_compared_something())
        refuse(input.name() + " has nothing to judge: none of its objects has a shape, or is one of retail's");

    report.finish({summary_text(input.name(), counts),
                   [&](JsonWriter& json) {
                       json.field("lines", reading.tally.lines).field("unreadable_lines", reading.tally.unreadable);
                       json.field("landblocks", counts.landblocks).field("loaded_landblocks", counts.loaded_landblocks);
                       json.field("objects", counts.objects).field("server_lines", counts.server_objects);
                       json.field("cells", counts.cells).field("poses", counts.poses);
                       json.field("moving_objects", counts.moving_objects);
                   },
                   {},
                   snapshot_coverage(reading, counts, audit.judges_server_lines())});
}

}  // namespace

void add_snapshot_command(Command& tool) {
    Command command = tool.subcommand("snapshot", "Compare what a client has registered with what retail builds");
    auto& options = command.action(run_snapshot);
    command.required("FILE", "FILE", options.file, "The client's snapshot, as JSON Lines; - is standard input");
    command.option("--max-lag-ms", "MS", options.max_lag_ms,
                   "How long a shadow may trail its body before it counts as stuck (default: 100)");
    command.reports_findings();
    command.examples({"datfixture snapshot --demo --landblock 7F7F --rules spheres_as_cylinders -o client.jsonl",
                      "dataudit snapshot --demo client.jsonl",
                      "dataudit snapshot --demo client.jsonl --write-accept known.jsonl -o report.json",
                      "dataudit snapshot --demo client.jsonl --accept known.jsonl"});
}

}  // namespace datscope::tools
