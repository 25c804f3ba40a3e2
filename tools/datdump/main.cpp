#include "tools/cli/context.hpp"
#include "tools/cli/record_lookup.hpp"
#include "tools/cli/selection_options.hpp"
#include "tools/datdump/dump.hpp"

namespace datscope::tools {
namespace {

struct Options {
    std::vector<std::string> ids;
    std::optional<std::string> dat;
    bool records = false;
    std::vector<std::string> types;
    SelectionOptions selection;
    bool no_geometry = false;
    bool rejected = false;
    bool summary = false;
};

void check_combination(const Context& context, const Options& options) {
    const int modes = (options.ids.empty() ? 0 : 1) + (options.records ? 1 : 0) + (options.selection.given() ? 1 : 0);
    if (!options.ids.empty() && !options.selection.landblocks.empty()) {
        refuse("record ids do not go with --landblock; for several landblocks, put --landblock before each");
    }
    if (modes != 1)
        refuse("give record ids, or --landblock LB or --all, or --records, and only one of these; see datdump --help");
    if (!options.types.empty() && !options.records) refuse("--type goes with --records");
    if (options.dat && options.ids.empty()) refuse("--dat goes with record ids; a folder goes after --dats");
    if ((options.rejected || options.no_geometry) && !options.selection.given()) {
        refuse("--rejected and --no-geometry go with --landblock or --all");
    }
    if (options.summary && options.records) refuse("--summary goes with ids or landblocks; datls counts the records");
    if (options.summary && context.wants_json()) refuse("--summary is text for people; leave it out to get JSON");
}

void run_scene(Context& context, const Options& options) {
    if (options.records || options.ids.size() > 1) refuse("a scene is of --landblock, or of one model or cell id");
    if (options.summary || options.rejected || options.no_geometry) {
        refuse("--summary, --rejected and --no-geometry do not go with a scene");
    }
    const auto draw = [&](WalkScene& scene) {
        if (options.ids.empty()) return scene.add_selection(resolve_selection(context, options.selection));
        add_to_scene(context, scene, options.ids.front(), parse_dat_choice(options.dat));
    };
    Report(context, "landblock").finish({.scene = draw});
}

void run(Context& context, const Options& options) {
    check_combination(context, options);
    if (is_scene(context.report_form())) return run_scene(context, options);
    if (options.records) return dump_all_records(context, options.types);
    if (!options.ids.empty()) return dump_ids(context, options.ids, parse_dat_choice(options.dat), options.summary);
    dump_landblocks(context, resolve_selection(context, options.selection), {!options.no_geometry, options.rejected},
                    options.summary);
}

void define(Command& tool) {
    auto& options = tool.action(run);
    tool.option("ID", "", options.ids,
                "Records to print with their planes and shapes, or entity:ID for a placed object");
    add_dat_choice_option(tool, options.dat);
    add_selection_options(tool, options.selection);
    tool.flag("--no-geometry", options.no_geometry, "Leave a landblock's polygons out");
    tool.flag("--rejected", options.rejected, "Add the scenery that was turned down, and by which test");
    tool.flag("--records", options.records, "Print all physics records as they are stored");
    tool.option("--type", "T", options.types, "With --records: only this type, such as setup; repeatable");
    tool.flag("--summary", options.summary, "Print tables for people instead of JSON Lines");
    tool.builds_world();
    tool.writes_output_or_scene();
    tool.offers_json();
    tool.runs_in_parallel();
    tool.examples({"datdump --demo --landblock 7F7F --summary", "datdump --demo --landblock 7F7F -o town.jsonl",
                   "datdump --demo --landblock 7F7F -o town.glb", "datdump --demo 0x02000006 0x7F7F0105",
                   "datdump --demo --records --type setup"});
}

}  // namespace
}  // namespace datscope::tools

int main(int argc, char** argv) {
    return datscope::tools::run_tool("datdump", "Prints a landblock's collision, or physics records, as JSON Lines.",
                                     argc, argv, datscope::tools::define);
}
