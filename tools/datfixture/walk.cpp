// datfixture walk: one walk as a test, with the DATs, the shapes, the query and the answer.
#include "tools/cli/context.hpp"
#include "tools/cli/walk_options.hpp"
#include "tools/datfixture/commands.hpp"
#include "tools/datfixture/cutting.hpp"
#include "tools/datfixture/nearby_geometry.hpp"
#include "tools/json/query_json.hpp"

namespace datscope::tools {
namespace {

struct WalkCommandOptions {
    WalkOptions walk;
    CutOptions cut;
};

void add_needs(const World& world, const WalkQuery& query, const WalkAnswer& answer, CutRequest& request) {
    const auto select = [&](LandblockId block) {
        if (!world.structure(block)->is_empty()) request.landblocks.insert(block);
    };
    for (const Position& position : positions_visited(query, answer)) select(position.cell.landblock());
    for (const ObjectKey& object : query.without) select(object.home.landblock());
    for (const ObjectQuery& object : query.objects) {
        select(object.position.cell.landblock());
        request.portal_records.insert(object.model);
    }
    if (query.mover.setup) request.portal_records.insert(model_record(query.mover.setup));
}

/// The line of answer.jsonl.
Result<std::string> batch_answer(const World& world, const WalkQuery& query) {
    return QueryRunner(world).run(query).map([](const WalkAnswer& answer) {
        JsonWriter json;
        write_answer_fields(json.begin_object(), answer);
        return json.end_object().end_line().take_text();
    });
}

void run_walk(Context& context, const WalkCommandOptions& options) {
    CutRequest request = empty_request(options.cut);
    const World& world = context.world();
    const WalkQuery query = resolve_walk(context, options.walk);
    WalkQuery with_reasons = query;
    with_reasons.explain = Explain::reasons;
    const WalkAnswer explained = require(QueryRunner(world).run(with_reasons));
    add_needs(world, query, explained, request);

    JsonWriter geometry;
    write_nearby_geometry(geometry, world, query, explained);
    const std::string answer = require(batch_answer(world, query));
    write_cut(context, request,
              {{"query.jsonl", JsonWriter().value(query).end_line().take_text()},
               {"answer.jsonl", answer},
               {"geometry.json", geometry.take_text()}});

    if (!explained.start.fits()) context.say("note: the mover does not fit at the start, so the answer has no steps");
    if (batch_answer(World(require(DatPair::open(context.output_folder()))), query) != answer) {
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
    auto& options = command.action(run_walk);
    add_walk_options(command, options.walk);
    add_cut_options(command, options.cut);
    command.examples({"datfixture walk --demo \"0x7F7F0036 [159.2 137.8 98]\" --offset 3,0.7,0 -o bug",
                      "datprobe batch bug/query.jsonl --dats bug"});
}

}  // namespace datscope::tools
