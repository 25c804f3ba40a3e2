// One line of `datprobe batch`, from its text to its answer.
#pragma once

#include <string_view>

#include "datscope/physics/query.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/json/unknown_keys.hpp"

namespace datscope::tools {

/// Runs a line's query and writes the answer as one JSON value; or fails, with `damage` only if the line asks for it,
/// and writes nothing. Safe on any bytes.
QueryResult<void> answer_line(QueryRunner& runner, std::string_view line, JsonWriter& json,
                              UnknownKeys* unknown = nullptr);

/// As JSON, for the error of a line that has failed. Empty if it has none, or is not JSON.
std::string id_in_line(std::string_view line);

}  // namespace datscope::tools
