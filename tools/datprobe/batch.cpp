// datprobe batch: one JSON answer for each line of JSON queries.
#include <fmt/core.h>

#include "tools/cli/context.hpp"
#include "tools/datprobe/commands.hpp"
#include "tools/io/text_input.hpp"
#include "tools/io/text_table.hpp"

#include "tools/json/batch_line.hpp"
#include "tools/json/record_json.hpp"

namespace datscope::tools {
namespace {

void run_batch(Context& context, const std::string& file) {
    TextInput input = context.input(file);
    QueryRunner runner(context.world());
    Output& out = context.out();
    JsonWriter json;
    std::uint64_t bad_lines = 0;
    std::string first_complaint;
    std::vector<Problem> damage;  // Of the line that has just failed.
    std::string id;               // Likewise, as JSON.

    const auto send = [&] { out.write_json(json.end_line().take_text()); };
    Coverage coverage;
    bool has_waited = false;
    const auto answer = [&](const TextLine& line) -> Result<void> {
        if (std::exchange(has_waited, false)) context.require_dats_unchanged();
        QueryResult<void> outcome = answer_line(runner, line.text, json, &coverage.unknown_keys).map(send);
        if (outcome) return {};
        damage = std::move(outcome.error().damage);
        id = id_in_line(line.text);
        return failure(outcome.error());
    };
    const auto complain = [&](const BadLine& line) {
        json.begin_object();
        if (!id.empty()) json.key("id").raw(std::exchange(id, {}));
        json.field("error", line.problem.message).field("cause", line.problem.cause);
        if (!damage.empty()) json.field("damage", std::exchange(damage, {}));
        json.field("line", line.number).end_object();
        send();
        if (bad_lines++ == 0) first_complaint = input.where(line.number) + ": " + to_string(line.problem);
    };
    require(input.for_each_line(answer, complain, [&] {
        out.flush();
        has_waited = true;
    }));
    for (const std::string& key : unknown_key_texts(coverage.unknown_keys)) context.say("note: not read: " + key);
    if (input.lines_read() == 0) coverage.left_alone("queries", 1, "any query, since the input has none");
    context.hold_to(coverage);
    if (bad_lines == 0) return;
    // Only at the end: a program that keeps us open may never read standard error, and a full pipe would stop the
    // answers.
    context.say(bad_lines == 1 ? first_complaint
                               : fmt::format("{} (the output has an error in place of each of {})", first_complaint,
                                             counted(bad_lines, "bad line")));
    context.found_something();
}

}  // namespace

void add_batch_command(Command& tool) {
    Command command =
        tool.subcommand("batch", "Answer ground, cells, place, walk and run queries, one JSON line for each");
    auto& file = command.action(run_batch);
    command.required("FILE", "FILE", file,
                     "Queries as JSON Lines (schemas/query.schema.json); - answers standard input line by line");
    command.builds_world();
    command.writes_output();
    command.offers_strict();
    command.examples({
        R"(echo '{"op":"ground","cell":"0x7F7F0001","position":[30.5,12,0]}' | datprobe batch --demo -)",
        R"(echo '{"op":"walk","cell":"0x7F7F0009","position":[30,12,98],"offsets":[[0.5,0,0]]}' | datprobe batch --demo -)",
    });
}

}  // namespace datscope::tools
