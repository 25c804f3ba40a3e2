#include "tools/cli/place_options.hpp"

#include <set>

#include "datscope/dat/id_text.hpp"
#include "libdat/support/text.hpp"
#include "tools/cli/context.hpp"

namespace datscope::tools {
namespace {

void tell_notes(const Context& context, const std::vector<PastedPlace>& places) {
    std::set<std::string> told;
    for (const PastedPlace& place : places) {
        for (const std::string& note : place.notes) {
            if (told.insert(note).second) context.say("note: " + note);
        }
    }
}

PastedPlace resolve_text(Context& context, const std::string& text, const PlaceSetting& setting) {
    PastedPlace place = require(read_place(context.world(), text, setting));
    tell_notes(context, {place});
    return place;
}

std::string place_text(const PlaceOptions& options) {
    if (options.words.empty()) refuse("give a PLACE, such as \"0xA9B40019 [84 7.1 94.005]\" or \"42.1N, 33.6E\"");
    return joined(options.words, " ");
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
    const std::string text = place_text(options);
    return resolve_text(context, text, {resolve_center(options.center)});
}

std::vector<PastedPlace> resolve_places(Context& context, const PlaceOptions& options) {
    const std::string text = place_text(options);
    const PlaceSetting setting{resolve_center(options.center)};
    std::vector<PastedPlace> places = require(read_places(context.world(), text, setting));
    tell_notes(context, places);
    return places;
}

PastedPlace resolve_further_place(Context& context, const PlaceOptions& options, const std::string& text,
                                  const Position& first) {
    return resolve_text(context, text, {resolve_center(options.center), first.cell});
}

}  // namespace datscope::tools
