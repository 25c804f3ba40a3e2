// dataudit log: OpenAC's diagnostic lines, against retail.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "libdat/support/text.hpp"
#include "libphysics/openac/log/log_audit.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/place_options.hpp"
#include "tools/dataudit/commands.hpp"
#include "tools/io/text_table.hpp"
#include "tools/openac/log_reader.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t cells_in_text = 20;

struct LogOptions {
    std::string file;
    std::optional<std::string> center;
    bool complete = false;
};

struct Outcome {
    std::string name;
    std::optional<LandblockId> given_center;
    LogReading reading;
    LogSummary summary;

    std::uint64_t lines_of(const LogTagInfo& info) const { return reading.read[static_cast<std::size_t>(info.tag)]; }
};

std::uint64_t wall_tests(const CellTests& tests) {
    return std::reduce(tests.results.begin(), tests.results.end());
}

std::string tags_text(const Outcome& outcome) {
    std::vector<std::string> read;
    std::string lacking;
    for (const LogTagInfo& info : log_tags) {
        if (const std::uint64_t count = outcome.lines_of(info); count > 0) {
            read.push_back(fmt::format("{} ({})", info.name, with_commas(count)));
            continue;
        }
        const bool is_set = std::ranges::any_of(log_tags, [&](const LogTagInfo& other) {
            return other.variable == info.variable && outcome.lines_of(other) > 0;
        });
        lacking += fmt::format("Not checked: {}. There is no [{}] line{}.\n", info.checks, info.name,
                               is_set ? "" : fmt::format("; set {}=1", info.variable));
    }
    return fmt::format("Read: {}.\n", joined(read, ", ")) + lacking;
}

std::string centers_text(const Outcome& outcome) {
    std::string text;
    if (outcome.given_center) text = fmt::format("Centre: {}, as given.\n", to_string(*outcome.given_center));
    bool any_doubtful = false;
    for (const CenterChange& change : outcome.summary.centers) {
        if (outcome.given_center) continue;
        if (!change.from) {
            text += fmt::format("Centre: {}, inferred from line {}.\n", to_string(change.to), change.line);
            continue;
        }
        text +=
            fmt::format("  line {}: the centre changes from {} to {}, by {}\n", change.line, to_string(*change.from),
                        to_string(change.to), change.by_player ? "the player's position" : "a stored transform");
        any_doubtful = any_doubtful || !change.by_player;
    }
    if (outcome.summary.unlisted_centers > 0) {
        text += fmt::format("  and {} more changes\n", with_commas(outcome.summary.unlisted_centers));
    }
    if (any_doubtful)
        text += "  A stale transform looks like a change. If the centre never moved, give it with --center.\n";
    return text.empty() ? "Centre: no line shows it.\n" : text;
}

std::string cells_text(const std::map<CellId, CellTests>& cells) {
    if (cells.empty()) return {};
    std::vector<std::pair<CellId, CellTests>> busiest(std::min(cells.size(), cells_in_text));
    std::partial_sort_copy(cells.begin(), cells.end(), busiest.begin(), busiest.end(),
                           [](const auto& a, const auto& b) {
                               return std::pair(wall_tests(b.second) + b.second.object_hits, a.first) <
                                      std::pair(wall_tests(a.second) + a.second.object_hits, b.first);
                           });
    std::vector<std::string> headings{"cell", ">wall tests"};
    for (const std::string_view result : test_results) headings.push_back(">" + lower_case(result));
    headings.emplace_back(">object hits");
    TextTable table(std::move(headings));
    for (const auto& [cell, tests] : busiest) {
        std::vector<TextTable::Cell> row{cell, with_commas(wall_tests(tests))};
        for (const std::uint64_t count : tests.results) row.push_back(with_commas(count));
        row.push_back(with_commas(tests.object_hits));
        table.add_row(row);
    }
    const std::size_t more = cells.size() - busiest.size();
    return "\n" + table.text() +
           (more > 0 ? fmt::format("  and {} more cells; --json lists all\n", with_commas(more)) : "");
}

std::string summary_text(const Outcome& outcome) {
    const std::string cells = cells_text(outcome.summary.cells);
    return fmt::format("{}: {}.\n", outcome.name, counted(outcome.reading.tally.lines, "line")) + tags_text(outcome) +
           centers_text(outcome) + cells + (cells.empty() ? "" : "\n");
}

Coverage log_coverage(const Outcome& outcome, bool complete) {
    const auto& [name, center, reading, summary] = outcome;
    Coverage coverage;
    const std::uint64_t lines =
        std::reduce(reading.read.begin(), reading.read.end()) - summary.unjudged_lines - summary.lines_past_limit;
    coverage.judged("lines", lines, counted(lines, "line"));
    coverage.judged("objects", summary.entities, "the shapes of " + counted(summary.entities, "placed object"));
    coverage.judged("cells", summary.cells.size(), "movers in " + counted(summary.cells.size(), "cell"));

    const std::uint64_t moves = reading.resolve_lines(), other_tags = reading.unread_tags.total() - moves;
    coverage.left_alone(
        "server_lines", summary.unjudged_lines,
        counted(summary.unjudged_lines, "line") + " about what is not in the DATs, such as doors and creatures",
        Hides::nothing);
    coverage.left_alone("unplaced_hits", summary.unplaced_hits,
                        counted(summary.unplaced_hits, "hit") + " by a mover whose cell the log does not show");
    coverage.left_alone("moves", moves,
                        counted(moves, "[resolve] line") + "; each is a whole move, which datprobe replay judges",
                        Hides::nothing);
    coverage.left_alone("unread_tags", other_tags, "the lines of these tags: " + reading.unread_tags.text(),
                        Hides::nothing);
    coverage.left_alone("other_lines", reading.untagged_lines,
                        counted(reading.untagged_lines, "line") + " without a tag", Hides::nothing);
    coverage.left_alone("over_limit", summary.lines_past_limit,
                        counted(summary.lines_past_limit, "line") + " past the limit");
    coverage.left_alone(reading.tally);
    using enum FindingKind;
    // A fault in a test or a hit shows only if a mover goes there again, so only the listing proves anything mended.
    coverage.kinds = {phantom_shape, missing_shape, wrong_shape, phantom_object, missing_object};
    if (!complete) coverage.landblocks.emplace();  // It may be an excerpt, so it shows no landblock whole.
    return coverage;
}

void write_summary_fields(JsonWriter& json, const Outcome& outcome) {
    const LogSummary& summary = outcome.summary;
    json.field("lines", outcome.reading.tally.lines).field("unreadable_lines", outcome.reading.tally.unreadable);
    json.field("objects", summary.entities).field("unjudged_lines", summary.unjudged_lines);
    json.field("unplaced_hits", summary.unplaced_hits).field("center_given", outcome.given_center.has_value());
    json.field("center",
               outcome.given_center || summary.centers.empty() ? outcome.given_center : summary.centers.front().to);
    json.field("unlisted_centers", summary.unlisted_centers);
    json.objects("tags", log_tags, [&](const LogTagInfo& info) {
        json.field("tag", info.name).field("lines", outcome.lines_of(info));
        json.field("variable", info.variable).field("checks", info.checks);
    });
    json.objects("unread_tags", outcome.reading.unread_tags.counts(),
                 [&](const auto& tag) { json.field("tag", tag.first).field("lines", tag.second); });
}

void write_sections(JsonWriter& json, const LogSummary& summary) {
    json.objects("centers", summary.centers, [&](const CenterChange& change) {
        json.field("line", change.line).field("from", change.from).field("to", change.to);
        json.field("by_player", change.by_player);
    });
    json.objects("cells", summary.cells, [&](const auto& entry) {
        const auto& [cell, tests] = entry;
        json.field("cell", cell).field("wall_tests", wall_tests(tests));
        for (std::size_t result = 0; result < test_results.size(); ++result) {
            json.field(lower_case(test_results[result]), tests.results[result]);
        }
        json.field("object_hits", tests.object_hits);
    });
}

/// Under a wrong --center every transform is stale, so say when the player's own positions contradict it.
void doubt_given_center(const Outcome& outcome, FindingReport& report) {
    const std::vector<CenterChange>& centers = outcome.summary.centers;
    const auto other =
        std::ranges::find_if(centers, [&](const CenterChange& seen) { return seen.to != outcome.given_center; });
    if (!outcome.given_center || other == centers.end()) return;
    Finding note{.kind = FindingKind::other_center, .details = {line_detail(other->line)}};
    note.message = fmt::format("The player's position implies centre {}, not {}; leave out --center to follow the log.",
                               to_string(other->to), to_string(*outcome.given_center));
    report.add(std::move(note));
}

void run_log(Context& context, const LogOptions& options) {
    TextInput input = context.input(options.file);
    Outcome outcome{input.name(), resolve_center(options.center)};
    const World& world = context.world();
    FindingReport report = context.finding_report("log-audit");
    LogAudit audit(world, {outcome.given_center, options.complete}, report.sink());

    outcome.reading =
        require(read_log(input, [&](std::uint64_t number, const LogLine& line) { audit.add(number, line); }));
    outcome.summary = audit.finish(outcome.reading.tally.cut_off, outcome.reading.listing_has_gaps);
    if (outcome.summary.unjudged_lines == std::reduce(outcome.reading.read.begin(), outcome.reading.read.end())) {
        refuse(input.name() +
               " has nothing to judge: none of its objects and cells is in these DATs; are they the ones that the "
               "client read?");
    }
    for (const Finding& complaint : outcome.reading.tally.complaints) report.add(complaint);
    doubt_given_center(outcome, report);
    report.finish({context.wants_json() ? "" : summary_text(outcome),
                   [&](JsonWriter& json) { write_summary_fields(json, outcome); },
                   [&](JsonWriter& json) { write_sections(json, outcome.summary); },
                   log_coverage(outcome, options.complete)});
}

}  // namespace

void add_log_command(Command& tool) {
    Command command = tool.subcommand("log", "Check the diagnostic lines of an OpenAC log against the DATs");
    auto& options = command.action(run_log);
    command.required("FILE", "FILE", options.file, "The log, as UTF-8 or UTF-16; - is standard input");
    command.option("--center", "LB", options.center,
                   "The client's streaming centre throughout the log (default: inferred)");
    command.flag("--complete", options.complete,
                 "No line was left out, so a solid object that a logged landblock lacks is an error");
    command.reports_findings();
    command.examples(
        {"echo \"[cell-transit] 0x7F7F002A -> 0x7F7F0104 pos=(329.9,38.7,98.0) reason=resolver\" > launch.log",
         "dataudit log --demo launch.log", "dataudit log --demo launch.log --center 7E7F --json"});
}

}  // namespace datscope::tools
