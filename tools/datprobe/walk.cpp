// datprobe walk: where a mover gets, and what stopped it.
#include "tools/cli/context.hpp"
#include "tools/cli/scene_output.hpp"
#include "tools/cli/walk_options.hpp"
#include "tools/datprobe/at_report.hpp"
#include "tools/datprobe/commands.hpp"
#include "tools/formats/scene/walk_scene.hpp"
#include "tools/formats/walk_report.hpp"

namespace datscope::tools {
namespace {

struct Options {
    WalkOptions walk;
    bool trace = false;
};

/// The walk starts where the client would, so a wrong cell can put it on the terrain over a cellar.
void warn_of_wrong_cell(Context& context, const Position& start) {
    const Result<PlaceCheck> check = PlaceChecker(context.world()).check(start);
    if (!check || !check->held || check->client_cell == check->held->cell) return;
    if (check->cell_is_wrong()) context.say("warning: " + wrong_cell_text(*check));
}

void run(Context& context, const Options& options) {
    const WalkQuery query = resolve_walk(context, options.walk);
    Resolver resolver(context.world());
    const WalkAnswer answer =
        require(run_walk(context.world(), resolver, query, options.trace ? Explain::trace : Explain::reasons));
    warn_of_wrong_cell(context, query.start);
    if (!answer.start.fits()) context.found_something();

    if (wants_scene(context)) {
        WalkScene scene(context.world(), scene_title("datprobe", context));
        scene.add_walk(query, answer);
        write_scene(context, std::move(scene));
    } else if (context.wants_json()) {
        JsonWriter json;
        write_walk_report(json, query, answer);
        context.out().write_json(json.end_line().text());
    } else {
        context.out().write(walk_report_text(query, answer));
    }
}

}  // namespace

void add_walk_command(Command& tool) {
    Command command = tool.subcommand("walk", "Where a mover gets, and why it stopped or slid");
    Options& options = command.options<Options>();
    add_walk_options(command, options.walk);
    command.flag("--trace", options.trace, "Show every sub-step, and every rule that applied in it");
    command.reads_dats();
    writes_output_or_scene(command);
    command.offers_json();
    command.examples({
        "datprobe walk --demo 0x7F7F002A 141.014 39.899 98 --to 134.217,37.378,98",
        "datprobe walk --demo 0x7E80000C 44 84 98 --offset 6,1,0 --trace",
        "datprobe walk --demo 0x7F7F001A 82.864 30.195 98 --offset=-6,2,0 -o blocked.glb",
    });
    command.action([&options](Context& context) { run(context, options); });
}

}  // namespace datscope::tools
