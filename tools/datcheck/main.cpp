#include "tools/cli/command.hpp"
#include "tools/cli/context.hpp"
#include "tools/datcheck/reports.hpp"

namespace datscope::tools {
namespace {

struct Options {
    bool verbose = false;
    bool thorough = false;
};

void run(Context& context, const Options& options) {
    // The files are opened here and not by the Context, since a refused one is a result too.
    const Result<DatPair> dats = context.open_dats(context.dat_folder());
    Output& out = context.out();
    const Result<WorldCheck> checked = dats ? check_world(*dats, context.survey_options("checking"),
                                                          options.thorough ? CheckDepth::thorough : CheckDepth::usual)
                                            : failure(dats.error());

    Report report(context, "check");
    report.finish({[&] { return check_text(checked, options.verbose, options.thorough); },
                   [&](JsonWriter& json) { write_check_fields(report, json, checked); }});
    if (!checked) {
        out.commit();
        refuse(to_string(checked.error()));
    }
    if (checked->problems.has_faults()) context.found_something();
    context.hold_to(coverage_of(*checked));
}

void define(Command& tool) {
    Options& options = tool.action(run);
    tool.reads_dats();
    tool.flag("--thorough", options.thorough,
              "On the end-of-retail files, also place all scenery and measure every portal, to compare with published "
              "figures");
    tool.offers_strict();
    tool.flag("-v,--verbose", options.verbose, "List every problem and note, not a few of each kind");
    tool.offers_json();
    tool.writes_output();
    tool.runs_in_parallel();
    tool.examples({"datcheck --demo", "datcheck --demo --verbose", "datcheck --demo -o health.json"});
}

}  // namespace
}  // namespace datscope::tools

int main(int argc, char** argv) {
    return datscope::tools::run_tool("datcheck", "Says whether a pair of DAT files is sound, partial or damaged.", argc,
                                     argv, datscope::tools::define);
}
