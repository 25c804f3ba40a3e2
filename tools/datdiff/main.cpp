#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libdat/support/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/datdiff/diff_report.hpp"

namespace datscope::tools {
namespace {

constexpr double default_shown = 30;

struct Options {
    BothSides<std::string> folders;
    std::optional<double> shown;
};

DatPair open_pair(Context& context, const std::string& folder, const std::string& lender) {
    Result<DatPair> dats = context.open_dats(to_path(folder), to_path(lender));
    if (!dats) refuse(fmt::format("{}: {}", folder, to_string(dats.error())));
    return std::move(*dats);
}

void tell_problems(const Context& context, const std::string& folder, const World& world) {
    for (const Problem& problem : world.problems().problems()) {
        if (problem.severity != Severity::note) context.say(fmt::format("{}: {}", folder, to_string(problem)));
    }
}

void run(Context& context, const Options& options) {
    const double shown = options.shown.value_or(default_shown);
    if (shown < 0 || shown != std::floor(shown)) refuse("--show takes a whole number, 0 or more");

    context.report_form();  // It refuses what cannot be written, before the work.
    const auto& [folder_a, folder_b] = options.folders;
    const BothSides<DatPair> dats{open_pair(context, folder_a, folder_b), open_pair(context, folder_b, folder_a)};
    const World a(dats.a, context.server().setting);
    const World& b = context.make_world(dats.b);
    const SurveyOptions survey = context.survey_options("Comparing records");
    const RecordDiff records =
        require(diff_records({a.dats(), b.dats()}, {a.problems(), b.problems()}, survey.jobs, survey.progress));

    const Compared compared{options.folders, {a, b}, records};
    Report report(context, "diff");
    report.finish(
        {[&] { return diff_text(context, compared, static_cast<std::size_t>(std::min<double>(shown, INT32_MAX))); },
         [&](JsonWriter& json) { write_diff_fields(context, report, json, compared); },
         [&](WalkScene& scene) { add_diff(context, scene, compared); }});
    tell_problems(context, options.folders.a, a);
    tell_problems(context, options.folders.b, b);
    context.discount(b.problems().problems());
    if (!records.changes.empty()) context.found_something();
}

void define(Command& tool) {
    auto& options = tool.action(run);
    tool.required("DIR_A", "DIR", options.folders.a, "The folder with the pair before the change");
    tool.required("DIR_B", "DIR", options.folders.b,
                  "The folder with the pair after it, or with only the file that was changed");
    tool.option("--show", "N", options.shown,
                "Spell out this many records and this many changes to collision (default 30); JSON has them all");
    tool.reads_server();
    tool.offers_json();
    tool.writes_output_or_scene();
    tool.runs_in_parallel();
    tool.examples({"datfixture dats --demo --landblock 7F7F -o village",
                   "datfixture dats --demo --landblock 7F7F --landblock 017F -o with-dungeon",
                   "datdiff village with-dungeon", "datdiff village with-dungeon -o changes.json"});
}

}  // namespace
}  // namespace datscope::tools

int main(int argc, char** argv) {
    return datscope::tools::run_tool(
        "datdiff", "Compares two DAT pairs: the records that differ, and what that does to collision.", argc, argv,
        datscope::tools::define);
}
