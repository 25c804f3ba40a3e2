// datfixture walk: one walk or run as a test, with the DATs, the shapes, the query and the answer.
#include "tools/cli/context.hpp"
#include "tools/cli/run_options.hpp"
#include "tools/cli/walk_options.hpp"
#include "tools/datfixture/commands.hpp"
#include "tools/datfixture/cutting.hpp"
#include "tools/datfixture/nearby_geometry.hpp"
#include "tools/json/query_json.hpp"
#include "tools/json/query_output.hpp"
#include "tools/json/run_json.hpp"

namespace datscope::tools {
namespace {

struct WalkCommandOptions {
    SettingOptions setting;
    WalkOptions walk;
    RunOptions run;
    CutOptions cut;
};

/// Where the mover starts, and is after each sub-step. The answer is one with explanations.
std::vector<Position> positions_visited(const WalkQuery& query, const WalkAnswer& answer) {
    std::vector<Position> positions{query.start, answer.start.state.position};
    for (const Explanation& step : answer.explanations) {
        positions.insert(positions.end(), step.path.begin(), step.path.end());
    }
    positions.push_back(answer.end().position);
    return positions;
}

std::vector<Position> positions_visited(const RunQuery& query, const RunAnswer& answer) {
    std::vector<Position> positions{query.start, answer.start.state.position, answer.end().position};
    positions.insert(positions.end(), answer.path.begin(), answer.path.end());
    return positions;
}

void add_needs(const World& world, const PlaceQuery& query, const std::vector<Position>& visited, CutRequest& request) {
    const auto select = [&](LandblockId block) {
        if (!world.structure(block)->is_empty()) request.landblocks.insert(block);
    };
    for (const Position& position : visited) select(position.cell.landblock());
    for (const ObjectKey& object : query.without) select(object.home.landblock());
    for (const ObjectQuery& object : query.objects) {
        select(object.position.cell.landblock());
        request.portal_records.insert(object.model);
        if (object.pose.motion_table) request.portal_records.insert(object.pose.motion_table);
    }
    if (query.mover.setup) request.portal_records.insert(model_record(query.mover.setup));
}

/// The line of answer.jsonl.
template <class Query>
Result<std::string> batch_answer(const World& world, const Query& query) {
    return QueryRunner(world).run(query).map([](const auto& answer) {
        JsonWriter json;
        write_answer_fields(json.begin_object(), answer);
        return json.end_object().end_line().take_text();
    });
}

/// `asked` is a WalkQuery or a RunQuery that asks for no explanation.
template <class Query>
void cut_out(Context& context, CutRequest request, const Query& asked) {
    const World& world = context.world();
    const auto run_with_reasons = [&](Query plain) {
        plain.explain = Explain::reasons;
        return require(QueryRunner(world).run(plain));
    };
    auto explained = run_with_reasons(asked);
    const std::vector<Position> visited = positions_visited(asked, explained);
    // The fixture must do without the server's files.
    Query query = asked;
    adopt_server_objects(world, explained.mover, visited, query);
    if (query.objects.size() != asked.objects.size()) explained = run_with_reasons(query);
    request.server_records = false;
    add_needs(world, query, visited, request);

    JsonWriter geometry;
    write_nearby_geometry(geometry, world, explained, visited);
    const std::string answer = require(batch_answer(world, asked));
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

void run_walk(Context& context, const WalkCommandOptions& options) {
    const CutRequest request = empty_request(options.cut);
    if (!options.run.are_given())
        return cut_out(context, request, resolve_walk(context, options.setting, options.walk));
    if (options.walk.are_given())
        refuse("--to, --offset and --forward make a walk, and --do and its companions a run; use one kind");
    const ScriptQuery script = resolve_run(context, options.setting, options.run);
    RunQuery run = require(QueryRunner(context.world()).run(script)).query;
    run.explain = Explain::nothing;
    cut_out(context, request, run);
}

}  // namespace

void add_walk_command(Command& tool) {
    Command command = tool.subcommand(
        "walk",
        "Turn one walk or run into a test: a small DAT pair, the nearby shapes as JSON, the query and its answer");
    auto& options = command.action(run_walk);
    add_walk_options(command, options.walk);
    add_run_options(command, options.run);
    add_setting_options(command, options.setting);
    add_cut_options(command, options.cut);
    command.examples({"datfixture walk --demo \"0x7F7F0036 [159.2 137.8 98]\" --offset 3,0.7,0 -o bug",
                      "datprobe batch bug/query.jsonl --dats bug",
                      "datfixture walk --demo \"0x7F7F0036 [159.2 137.8 98]\" --heading 77 --do \"run 0.2; jump 0.3; "
                      "wait\" -o leap"});
}

}  // namespace datscope::tools
