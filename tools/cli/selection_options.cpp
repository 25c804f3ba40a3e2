#include "tools/cli/selection_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "datscope/dat/id_text.hpp"
#include "datscope/dat/record_type.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/record_lookup.hpp"
#include "tools/io/text_table.hpp"
#include "tools/openac/entity_text.hpp"

namespace datscope::tools {
namespace {

template <class Id>
void sort_without_repeats(std::vector<Id>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

bool has_landblock(const DatPair& dats, LandblockId block) {
    return require(dats.cell.find(block.terrain_record())) ||
           !require(dats.cell.entries(block.record(CellId::first_room), block.info_record())).empty();
}

void add_landblocks(Context& context, const std::string& text, std::vector<LandblockId>& selected) {
    std::vector<LandblockId> named = require(parse_landblocks(text));
    const LandblockId first = named.front();
    const std::size_t asked = named.size();
    std::erase_if(named, [&](LandblockId block) { return !has_landblock(context.dats(), block); });
    if (named.empty()) {
        refuse(
            fmt::format("client_cell_1.dat: missing_record: it has no landblock {}; a player's file holds only the "
                        "places visited, and datcheck says which it lacks",
                        asked == 1 ? to_string(first) : "in " + text));
    }
    if (named.size() < asked) {
        context.say(fmt::format("note: client_cell_1.dat lacks {} of the {} in {}", with_commas(asked - named.size()),
                                counted(asked, "landblock"), text));
    }
    selected.insert(selected.end(), named.begin(), named.end());
}

CellId require_cell(Context& context, const std::string& text) {
    const auto exists = [&](std::uint32_t id) {
        const CellId cell(id);
        if (cell.is_landcell()) return has_landblock(context.dats(), cell.landblock());
        return cell.is_indoor() && require(context.dats().cell.find(cell.record()));
    };
    const CellId cell(require(parse_id(text, exists)));
    if (!cell.is_landcell() && !cell.is_indoor()) {
        refuse(fmt::format("{} is not a cell: its last four digits must be 0001 to 0040 or 0100 to FFFD",
                           to_string(cell)));
    }
    if (!exists(cell.value())) {
        refuse(fmt::format(
            "client_cell_1.dat: missing_record: it has no cell {}; datdump --landblock {} --summary lists the rooms",
            to_string(cell), to_string(cell.landblock())));
    }
    return cell;
}

RecordId require_model(Context& context, const std::string& text) {
    const RecordId id = require_record(context, text, DatKind::portal).entry.id;
    if (model_record(id) != id) {
        refuse(fmt::format("--model takes a GfxObj or a Setup, and the type of {} is {}", to_string(id),
                           type_name(DatKind::portal, id)));
    }
    return id;
}

}  // namespace

void add_selection_options(Command& command, SelectionOptions& options, const char* model_help) {
    command.option("--landblock", "LB", options.landblocks,
                   "A landblock such as A9B4, or a rectangle such as A9B3-AAB5; repeatable");
    command.flag("--all", options.all, "Every landblock");
    command.option("--cell", "ID", options.cells, "Only this cell, and the selected objects in it; repeatable");
    command.option("--model", "ID", options.models, model_help);
}

Selection resolve_selection(Context& context, const SelectionOptions& options) {
    if (!options.given()) refuse("nothing is selected; give --landblock LB, --all, --cell ID or --model ID");
    if (options.all && !options.landblocks.empty()) refuse("give --all or --landblock, not both");

    Selection selection;
    for (const std::string& text : options.landblocks) add_landblocks(context, text, selection.landblocks);
    // Entities alone select their own cells, where a model alone would select the whole world.
    const bool only_entities = !options.all && options.landblocks.empty() && options.cells.empty() &&
                               std::ranges::all_of(options.models, is_entity_text);
    for (const std::string& text : options.models) {
        if (only_entities) {
            const FoundEntity entity = context.entity(text);
            selection.models.push_back(model_record(entity.object->model_id));
            selection.cells.push_back(entity.object->home);
        } else {
            selection.models.push_back(require_model(context, text));
        }
    }
    for (const std::string& text : options.cells) selection.cells.push_back(require_cell(context, text));

    if (options.all || (options.landblocks.empty() && selection.cells.empty())) {
        selection.landblocks = require(context.world().landblocks());
    } else if (options.landblocks.empty()) {
        for (const CellId cell : selection.cells) selection.landblocks.push_back(cell.landblock());
    }
    sort_without_repeats(selection.landblocks);
    sort_without_repeats(selection.cells);
    sort_without_repeats(selection.models);
    return selection;
}

}  // namespace datscope::tools
