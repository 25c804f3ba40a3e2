#include "tools/cli/command.hpp"
#include "tools/cli/context.hpp"
#include "tools/datcheck/reports.hpp"

namespace datscope::tools {
namespace {

void run(Context& context, const bool& verbose) {
    // The files are opened here and not by the Context, since a refused one is a result too.
    const Result<DatPair> dats = DatPair::open(context.dat_folder());
    Output& out = context.out();
    const Result<WorldCheck> checked =
        dats ? check_world(*dats, context.survey_options("checking")) : failure(dats.error());

    Report report(context, "check");
    report.finish({[&] { return check_text(checked, verbose); },
                   [&](JsonWriter& json) { write_check_fields(report, json, checked); }});
    if (!checked) {
        out.commit();
        refuse(to_string(checked.error()));
    }
    if (checked->problems.has_faults()) context.found_something();
}

void define(Command& tool) {
    bool& verbose = tool.action(run);
    tool.reads_dats();
    tool.flag("-v,--verbose", verbose, "List every problem and note, not a few of each kind");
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
