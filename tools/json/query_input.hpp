// Reading the queries of `datprobe batch` (docs/model/queries.md 3).
#pragma once

#include <string_view>
#include <variant>

#include "datscope/physics/run.hpp"
#include "tools/json/unknown_keys.hpp"

namespace datscope::tools {

using AnyQuery = std::variant<GroundQuery, CellsQuery, PlaceQuery, WalkQuery, RunQuery>;

struct QueryLine {
    AnyQuery query;
    bool with_damage = false;  ///< The answer is to list its `damage`.
};

/// The line is a query, or has one under `query` as a case of a world's queries.jsonl.zst does. Safe on any bytes.
Result<QueryLine> parse_query_line(std::string_view line, UnknownKeys* unknown = nullptr);

}  // namespace datscope::tools
