// dataudit rebase
#include <fmt/core.h>

#include "datscope/dat/id_text.hpp"
#include "libphysics/audit/rebase/rebase_audit.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/selection_options.hpp"
#include "tools/dataudit/commands.hpp"
#include "tools/dataudit/rules_summary.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

struct RebaseOptions {
    SelectionOptions selection;
    std::string stored_at;
    std::string used_at;
};

std::string summary_text(const Rebase& change, const StaleCounts& stale) {
    if (change.stored_at == change.used_at) return "The centre has not moved, so nothing goes stale.\n";
    return fmt::format(
        "A transform stored under centre {} and used under {} is off by {} m.\n"
        "That would be {}, {} and {}.\n"
        "This is a prediction; dataudit snapshot and dataudit log show what a client really holds.\n",
        to_string(change.stored_at), to_string(change.used_at), point_text(narrow(change.shift())),
        counted(stale.envcells, "EnvCell"), counted(stale.buildings, "building"),
        counted(stale.objects, "solid object"));
}

void run_rebase(Context& context, const RebaseOptions& options) {
    const Rebase change{require(parse_landblock(options.stored_at)), require(parse_landblock(options.used_at))};
    FindingReport report = context.finding_report("rebase-audit");
    const Selection selection = resolve_selection(context, options.selection);
    report.show(selection);
    const StaleCounts stale =
        audit_rebase(context.world(), selection, change, context.survey_options("rebase"), report.sink());

    Coverage coverage = coverage_of(selection, stale.buildings + stale.objects, std::nullopt);
    coverage.kinds = {FindingKind::stale_envcell, FindingKind::stale_building, FindingKind::stale_object};
    const std::uint64_t frames = stale.envcells + stale.buildings + stale.objects;
    coverage.judged(
        "frames", frames,
        fmt::format("{} in {}", counted(frames, "stored frame"), counted(selection.landblocks.size(), "landblock")));
    report.finish({summary_text(change, stale),
                   [&](JsonWriter& json) {
                       json.field("stored_at", change.stored_at).field("used_at", change.used_at);
                       json.field("shift", narrow(change.shift()));
                       json.field("landblocks", selection.landblocks.size()).field("envcells", stale.envcells);
                       json.field("buildings", stale.buildings).field("objects", stale.objects);
                   },
                   {},
                   std::move(coverage)});
}

}  // namespace

void add_rebase_command(Command& tool) {
    Command command = tool.subcommand("rebase", "What goes stale when a client's streaming centre moves");
    auto& options = command.action(run_rebase);
    add_selection_options(command, options.selection);
    command.required("--stored-at", "LB", options.stored_at, "The centre when the transforms were stored");
    command.required("--used-at", "LB", options.used_at, "The centre when they are used");
    command.reports_findings();
    command.runs_in_parallel();
    command.examples({"dataudit rebase --demo --landblock 7F7F --stored-at 7F7F --used-at 807F"});
}

}  // namespace datscope::tools
