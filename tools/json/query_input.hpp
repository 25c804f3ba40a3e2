// Reading the queries of `datprobe batch` (docs/model/queries.md 3).
#pragma once

#include <string_view>

#include "datscope/physics/run.hpp"
#include "tools/json/json_input.hpp"

namespace datscope::tools {

struct QueryLine {
    BatchQuery query;
    bool with_damage = false;  ///< The answer is to list its `damage`.
    std::string id{};          ///< As JSON, for the answer to echo. Empty without one.
};

/// One query object.
QueryLine read_query_line(JsonValue json);

/// The line is a query, or has one under `query` as a case of a world's queries.jsonl.zst does. Safe on any bytes.
Result<QueryLine> parse_query_line(std::string_view line, UnknownKeys* unknown = nullptr);

}  // namespace datscope::tools
