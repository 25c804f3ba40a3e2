// datdump --landblock and --all
#include <algorithm>

#include "libphysics/world/inspection.hpp"
#include "tools/datdump/dump.hpp"

namespace datscope::tools {
namespace {

/// A search for a model is not answered with every landblock that lacks it.
bool has_something_selected(const LandblockObjects& block, const Selection& selection) {
    const auto is_selected = [&](const auto& object) { return selection.includes(object); };
    return selection.models.empty() || std::ranges::any_of(block.objects, is_selected) ||
           std::ranges::any_of(block.dropped, is_selected);
}

}  // namespace

void dump_landblocks(Context& context, const Selection& selection, const DumpContents& contents, bool summary) {
    const World& world = context.world();
    Output& out = context.out();
    bool printed = false;
    survey(landblocks_worth_building(world, selection, context.survey_options("references")),
           context.survey_options("landblocks"), [&](std::span<const LandblockId> run) -> Delivery {
               JsonWriter json;
               std::string tables;
               for (const LandblockId id : run) {
                   const LandblockObjects block = world.build_objects(id);
                   if (!has_something_selected(block, selection)) continue;
                   if (summary) {
                       tables += landblock_summary(world, block, selection, contents.rejected);
                   } else {
                       write_landblock(json, world, block, selection, contents);
                   }
               }
               return [&, lines = json.take_text(), tables = std::move(tables)] {
                   out.write_json(lines);
                   out.write(tables);
                   printed = printed || !lines.empty() || !tables.empty();
               };
           });
    if (!printed) context.say("note: nothing in the selection is placed; datdump ID prints a model itself");
}

}  // namespace datscope::tools
