// Queries and their answers in the JSON of `datprobe batch` (docs/model/queries.md 3).
#pragma once

#include "datscope/physics/query.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/json/unknown_keys.hpp"

namespace datscope::tools {

/// {"op":"walk","cell","position","mover","offsets"}, and whatever else is not at its default.
void write_json(JsonWriter& json, const WalkQuery& query);
/// {"setup","flags"} or {"spheres","step_up","step_down","flags"}
void write_json(JsonWriter& json, const MoverQuery& mover);
/// {"guid","model","cell","frame","scale","state","traits"}
void write_json(JsonWriter& json, const ObjectQuery& object);
/// The names of the flags that are set.
void write_json(JsonWriter& json, const MoverFlags& flags);
void write_json(JsonWriter& json, const Traits& traits);

/// "start" and "steps", without the braces. If the answer has explanations, each step has its own under "explanation".
void write_answer_fields(JsonWriter& json, const WalkAnswer& answer);
/// {"cell","position","teleloc"}
void write_json(JsonWriter& json, const Position& position);
/// The order in which an answer lists them.
std::vector<std::uint32_t> touched_ascending(const MoveResult& step);

/// Runs a line's query and writes the answer as one JSON value; or fails, with `damage` only if the line asks for it,
/// and writes nothing. Safe on any bytes.
QueryResult<void> answer_line(QueryRunner& runner, std::string_view line, JsonWriter& json,
                              UnknownKeys* unknown = nullptr);

}  // namespace datscope::tools
