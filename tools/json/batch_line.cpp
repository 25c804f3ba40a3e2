#include "tools/json/batch_line.hpp"

#include "tools/json/printable.hpp"
#include "tools/json/query_input.hpp"
#include "tools/json/query_json.hpp"
#include "tools/json/record_json.hpp"
#include "tools/json/run_json.hpp"

namespace datscope::tools {

QueryResult<void> answer_line(QueryRunner& runner, std::string_view line, JsonWriter& json, UnknownKeys* unknown) {
    const Result<QueryLine> asked = parse_query_line(line, unknown);
    if (!asked) return tl::unexpected(QueryProblem{asked.error()});
    const auto write = [&](const auto& answer) {
        json.begin_object();
        if (!asked->id.empty()) json.key("id").raw(printable(asked->id));
        write_answer_fields(json, answer);
        if (asked->with_damage) json.field("damage", answer.damage);
        json.end_object();
    };
    QueryResult<void> outcome =
        std::visit([&](const auto& query) { return runner.run(query).map(write); }, asked->query);
    if (!outcome && !asked->with_damage) outcome.error().damage.clear();
    return outcome;
}

std::string id_in_line(std::string_view line) {
    const auto read = [](JsonValue root) {
        const JsonValue query = root.has("op") ? root : root.find("query").value_or(root);
        return query.find("id") ? printable(query["id"].json()) : "";
    };
    return read_json(line, read).value_or("");
}

}  // namespace datscope::tools
