// datfixture walk: one walk as a test, with the DATs, the shapes, the query and the answer.
#include "datscope/physics/resolver.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/walk_options.hpp"
#include "tools/datfixture/commands.hpp"
#include "tools/datfixture/cutting.hpp"
#include "tools/datfixture/nearby_geometry.hpp"
#include "tools/formats/walk_json.hpp"

namespace datscope::tools {
namespace {

struct Options {
    WalkOptions walk;
    CutOptions cut;
};

template <class T>
std::string json_line(const T& value) {
    JsonWriter json;
    return json.value(value).end_line().take_text();
}

Result<WalkAnswer> walk_in(const World& world, const WalkQuery& query, Explain explain = Explain::nothing) {
    Resolver resolver(world);
    return run_walk(world, resolver, query, explain);
}

void add_needs(const World& world, const WalkQuery& query, const WalkAnswer& answer, CutRequest& request) {
    const auto select = [&](LandblockId block) {
        if (!world.structure(block)->is_empty()) request.landblocks.insert(block);
    };
    for (const Position& position : positions_visited(query, answer)) select(position.cell.landblock());
    for (const ObjectKey& object : query.without) select(object.home.landblock());
    for (const ServerObject& object : query.objects) {
        select(object.position.cell.landblock());
        request.portal_records.insert(object.model->id);
    }
    if (query.mover.setup) request.portal_records.insert(model_record(query.mover.setup));
}

/// The answer's line, or nothing if the query cannot be put to that pair.
std::optional<std::string> answer_of_cut(const std::filesystem::path& folder, WalkQuery query) {
    const World world(require(DatPair::open(folder)));
    for (ServerObject& object : query.objects) object.model = require(find_model(world, object.model->id));
    const Result<WalkAnswer> answer = walk_in(world, query);
    return answer ? std::optional(json_line(*answer)) : std::nullopt;
}

void run(Context& context, const Options& options) {
    CutRequest request = empty_request(options.cut);
    const World& world = context.world();
    const WalkQuery query = resolve_walk(context, options.walk);
    const WalkAnswer explained = require(walk_in(world, query, Explain::reasons));
    add_needs(world, query, explained, request);

    JsonWriter geometry;
    write_nearby_geometry(geometry, world, query, explained);
    const std::string answer = json_line(require(walk_in(world, query)));
    write_cut(context, request,
              {{"query.jsonl", json_line(query)}, {"answer.jsonl", answer}, {"geometry.json", geometry.take_text()}});

    if (!explained.start.fits()) context.say("note: the mover does not fit at the start, so the answer has no steps");
    if (answer_of_cut(context.output_folder(), query) != answer) {
        context.say(request.neighbours
                        ? "warning: the cut answers this walk differently from the whole; please report it"
                        : "warning: without its neighbours, the cut answers this walk differently from "
                          "the whole; leave out --no-neighbours");
        context.found_something();
    }
}

}  // namespace

void add_walk_command(Command& tool) {
    Command command = tool.subcommand(
        "walk", "Turn one walk into a test: a small DAT pair, the nearby shapes as JSON, the query and its answer");
    auto& options = command.options<Options>();
    add_walk_options(command, options.walk);
    add_cut_options(command, options.cut);
    command.examples({"datfixture walk --demo \"0x7F7F0036 [159.2 137.8 98]\" --offset 3,0.7,0 -o bug",
                      "datprobe batch bug/query.jsonl --dats bug"});
    command.action([&options](Context& context) { run(context, options); });
}

}  // namespace datscope::tools
