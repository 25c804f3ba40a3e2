// datprobe at
#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/place_options.hpp"
#include "tools/datprobe/at_report.hpp"
#include "tools/datprobe/commands.hpp"

namespace datscope::tools {
namespace {

constexpr double default_radius = 5;

struct AtOptions {
    PlaceOptions place;
    std::optional<std::string> places;
    std::optional<double> radius;
};

PlaceReport examine_place(Context& context, const AtOptions& options, CellLocator& cells) {
    PlaceReport report{.center = resolve_center(options.place.center),
                       .radius = options.radius.value_or(default_radius)};
    if (report.radius < 0 || report.radius > AtQuery::max_radius)
        refuse(fmt::format("--radius must be from 0 to {} metres", AtQuery::max_radius));
    const std::string text = joined(options.place.words, " ");
    const std::optional<SpawnLine> line = read_spawn_line(text);
    report.place =
        resolve_place(context, line ? PlaceOptions{{std::string(line->place)}, options.place.center} : options.place);
    if (line) report.spawn = try_pasted_spawn(context, *line, report.place.position);
    report.check =
        require(QueryRunner(context.world()).run(AtQuery{report.place.position, report.radius, line ? line->guid : 0}));

    const Position& position = report.check.position();
    if (report.check.held) {
        report.cell = cells.find(position.cell);
        report.objects = cells.objects_in(report.cell);
    } else if (cells.structure(position.cell.landblock()).is_empty()) {
        refuse(
            fmt::format("the DATs have no landblock {}; a player's cell file holds only the places that were visited",
                        to_string(position.cell.landblock())));
    }
    return report;
}

void run_at(Context& context, const AtOptions& options) {
    if (options.places) {
        if (!options.place.words.empty()) refuse("give a PLACE or --places, not both");
        if (options.radius) refuse("--radius is for one PLACE; --places does not list what is nearby");
        check_places(context, *options.places, resolve_center(options.place.center));
        return;
    }
    CellLocator cells(context.world());
    const PlaceReport report = examine_place(context, options, cells);
    if (report.check.cell_is_wrong() || (report.spawn && report.spawn->has_fault())) context.found_something();

    EntityIds entities(context.world());
    PlacesToGo to_go(context.world());
    const auto draw = [&](WalkScene& scene) {
        add_place(scene, "The place", to_string(report.check.position().cell), report.check, report.place.cell_stated);
        if (report.spawn) add_spawn(scene, *report.spawn);
        scene.open_at_last_note();
    };
    Report(context, "at")
        .finish({[&] { return place_report_text(report, entities); },
                 [&](JsonWriter& json) { write_place_fields(json, report, entities, to_go); }, draw});
}

}  // namespace

void add_at_command(Command& tool) {
    Command command =
        tool.subcommand("at", "What is at a place: its cell, the surfaces, what is solid, whether a player fits");
    auto& options = command.action(run_at);
    add_place_options(command, options.place);
    command.option("--places", "FILE", options.places,
                   "Check a file of places, one on each line, or ACE's SQL; - is standard input");
    command.option("--radius", "METRES", options.radius, "How far to look for solid things (default 5)");
    command.builds_world();
    command.writes_output_or_scene();
    command.offers_json();
    command.offers_strict();
    command.examples({"datprobe at --demo \"Your location is: 0x7F7F0111 [134.5 35.6 101.605] 1 0 0 0\"",
                      "datprobe at --demo 0.1S, 0.2E", "datprobe at --demo 0x7F7F002C 330 79 98 --center 7E7F --json"});
}

}  // namespace datscope::tools
