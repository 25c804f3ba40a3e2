// dataudit snapshot: what a client says that it has registered, against retail.
#include <fmt/core.h>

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
    Finding note{
        .kind = FindingKind::unknown_type, .message = "Lines of these types are ignored: " + types.text(), .count = 0};
    for (const auto& [type, count] : types.counts()) note.count += count;
    return note;
}

std::string summary_text(const std::string& name, const SnapshotCounts& counts) {
    std::string text = fmt::format("{}: {} and {} in {}", name, counted(counts.objects, "object"),
                                   counted(counts.cells, "cell"), counted(counts.landblocks, "landblock"));
    if (counts.poses > 0) {
        text +=
            fmt::format("; {} of {}", counted(counts.poses, "pose"), counted(counts.moving_objects, "moving object"));
    }
    text += ".\n";
    if (counts.server_objects > 0) {
        text += fmt::format("Not judged: {} of the server's objects.\n", counted(counts.server_objects, "line"));
    }
    if (counts.objects > 0 && counts.loaded_landblocks < counts.landblocks) {
        text += fmt::format("Not judged: missing objects in {} without a \"landblock\" line.\n",
                            counted(counts.landblocks - counts.loaded_landblocks, "landblock"));
    }
    return text;
}

void run_snapshot(Context& context, const SnapshotOptions& options) {
    const double max_lag_ms = options.max_lag_ms.value_or(default_max_lag_ms);
    if (max_lag_ms < 0) refuse("--max-lag-ms takes a time of 0 or more");
    TextInput input = require(TextInput::open(options.file));
    SnapshotAudit audit(context.world());
    FindingReport report = context.finding_report("snapshot-audit");

    const SnapshotReading reading = require(read_snapshot(input, audit));
    for (const Finding& complaint : reading.tally.complaints) report.add(complaint);
    if (!reading.unknown_types.counts().empty()) report.add(unknown_types_note(reading.unknown_types));
    const SnapshotCounts counts = audit.finish({max_lag_ms, reading.tally.cut_off}, report.sink());
    if (counts.objects + counts.cells + counts.poses + counts.loaded_landblocks == 0) {
        refuse(input.name() +
               " has nothing to judge: the server's objects are not judged, so write those of the DATs too");
    }

    report.finish({summary_text(input.name(), counts), [&](JsonWriter& json) {
                       json.field("lines", reading.tally.lines).field("unreadable_lines", reading.tally.unreadable);
                       json.field("landblocks", counts.landblocks).field("loaded_landblocks", counts.loaded_landblocks);
                       json.field("objects", counts.objects).field("server_lines", counts.server_objects);
                       json.field("cells", counts.cells).field("poses", counts.poses);
                       json.field("moving_objects", counts.moving_objects);
                   }});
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
