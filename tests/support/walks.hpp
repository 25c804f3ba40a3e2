// The walks among a world's expected cases. It is all inline so that the benchmark need not link the test framework.
#pragma once

#include <filesystem>
#include <vector>

#include "libdat/support/text.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_input.hpp"
#include "tools/json/query_input.hpp"
#include "tools/json/query_json.hpp"

namespace datscope::testing {

/// Those of one kind in a file of cases.
template <class Query>
std::vector<Query> read_queries(const std::filesystem::path& file) {
    using namespace tools;
    std::vector<Query> queries;
    TextInput input = require(TextInput::open(to_utf8(file)));
    while (const std::optional<TextLine> line = require(input.next_line())) {
        const BatchQuery query = require(parse_query_line(line->text)).query;
        if (const Query* wanted = std::get_if<Query>(&query)) queries.push_back(*wanted);
    }
    return queries;
}

/// From the queries.jsonl.zst in that folder.
inline std::vector<WalkQuery> read_walks(const std::filesystem::path& folder) {
    return read_queries<WalkQuery>(folder / "queries.jsonl.zst");
}

/// Its start and its steps, to the last bit and without any explanation.
inline std::string answer_text(WalkAnswer answer) {
    answer.explained = false;
    answer.explanations.clear();
    answer.would_fit.reset();
    tools::JsonWriter json;
    write_answer_fields(json, answer);
    return json.take_text();
}

}  // namespace datscope::testing
