#include "tools/cli/place_options.hpp"

#include "datscope/dat/id_text.hpp"
#include "libdat/support/text.hpp"
#include "tools/cli/context.hpp"

namespace datscope::tools {
namespace {

PastedPlace resolve_text(Context& context, const std::string& text, const PlaceSetting& setting) {
    PastedPlace place = require(read_place(context.world(), text, setting));
    for (const std::string& note : place.notes) context.say("note: " + note);
    return place;
}

}  // namespace

void add_place_options(Command& command, PlaceOptions& options) {
    command.option("PLACE", "WORDS", options.words,
                   "A pasted @loc, @teleloc, @telexyz or @gps line, a row of SQL, or map coordinates; quoted or not");
    command.option(
        "--center", "LB", options.center,
        "Points are from the log of a client with this streaming centre, not relative to their own landblock");
}

std::optional<LandblockId> resolve_center(const std::optional<std::string>& center) {
    if (!center) return std::nullopt;
    const Result<LandblockId> block = parse_landblock(*center);
    if (!block) refuse("--center: " + block.error().message);
    return *block;
}

PastedPlace resolve_place(Context& context, const PlaceOptions& options) {
    if (options.words.empty()) refuse("give a PLACE, such as \"0xA9B40019 [84 7.1 94.005]\" or \"42.1N, 33.6E\"");
    return resolve_text(context, joined(options.words, " "), {resolve_center(options.center)});
}

PastedPlace resolve_further_place(Context& context, const PlaceOptions& options, const std::string& text,
                                  const Position& first) {
    return resolve_text(context, text, {resolve_center(options.center), first.cell});
}

}  // namespace datscope::tools
