// datfixture dats: a small pair that answers for a selection as the whole does.
#include <fmt/core.h>

#include <utility>

#include "datscope/physics/place_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/record_lookup.hpp"
#include "tools/cli/selection_options.hpp"
#include "tools/datfixture/commands.hpp"
#include "tools/datfixture/cutting.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t max_warnings = 5;

struct DatsOptions {
    std::vector<std::string> ids;
    std::optional<std::string> dat;
    SelectionOptions selection;
    CutOptions cut;
};

void warn_of_lost(Context& context, const std::vector<LostObject>& lost) {
    for (const auto& [object, needs] : first_of(lost, max_warnings)) {
        context.say(fmt::format("warning: --no-neighbours changes an answer: {} {} crosses the border with {}, at {}",
                                name_of(object.kind), to_string(object.model_id), to_string(needs),
                                teleloc(PlacesToGo(context.world())(object.position()))));
    }
    if (lost.size() > max_warnings) {
        context.say(fmt::format("warning: {} in all cross the border", counted(lost.size(), "object")));
    }
    if (!lost.empty()) context.found_something();
}

void add_selected(Context& context, const DatsOptions& options, CutRequest& request) {
    if (options.ids.empty() && !options.selection.given()) {
        refuse("nothing is selected; give --landblock LB, --all, --cell ID or the ids of records");
    }
    const std::optional<DatKind> only = parse_dat_choice(options.dat);
    for (const std::string& text : options.ids) {
        const FoundRecord found = require_record(context, text, only);
        if (found.dat == DatKind::portal) {
            request.portal_records.insert(found.entry.id);
        } else if (found.entry.id != iteration_record_id) {
            request.landblocks.insert(LandblockId::of(found.entry.id));
        }
    }
    // Elsewhere a model narrows the selection. A landblock is cut whole, so here it can only add to it.
    SelectionOptions places = options.selection;
    for (const std::string& text : std::exchange(places.models, {})) {
        request.portal_records.insert(require_record(context, text, DatKind::portal).entry.id);
    }
    if (!places.given()) return;
    const Selection selection = resolve_selection(context, places);
    request.landblocks.insert(selection.landblocks.begin(), selection.landblocks.end());
    for (const CellId cell : selection.cells) request.landblocks.insert(cell.landblock());
}

void run_dats(Context& context, const DatsOptions& options) {
    CutRequest request = empty_request(options.cut);
    add_selected(context, options, request);
    warn_of_lost(context, write_cut(context, request).lost);
}

}  // namespace

void add_dats_command(Command& tool) {
    Command command = tool.subcommand("dats", "Cut a small DAT pair that gives the same answers for a selection");
    auto& options = command.action(run_dats);
    command.option("ID", "ID", options.ids,
                   "Records to keep, with all they need. An EnvCell keeps its whole landblock");
    add_dat_choice_option(command, options.dat);
    SelectionOptions& selection = options.selection;
    command.option("--landblock", "LB", selection.landblocks,
                   "Keep this landblock, or a rectangle such as A9B3-AAB5; repeatable");
    command.flag("--all", selection.all, "Keep every landblock");
    command.option("--cell", "ID", selection.cells, "Keep this cell's landblock; repeatable");
    command.option("--model", "ID", selection.models,
                   "Keep this GfxObj or Setup too, for a mover or a door; repeatable");
    add_cut_options(command, options.cut);
    command.examples({"datfixture dats --demo --landblock 7F7F -o village",
                      "datfixture dats --demo --landblock 017F --no-neighbours -o dungeon",
                      "datfixture dats --demo 0x02000005 --closure everything -o well"});
}

}  // namespace datscope::tools
