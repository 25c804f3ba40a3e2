// Queries and their answers in the JSON of `datprobe batch` (docs/model/queries.md 3).
#pragma once

#include "tools/formats/json_writer.hpp"
#include "tools/formats/walk_query.hpp"

namespace datscope::tools {

/// {"op":"walk","cell","position","mover","offsets"}, and whatever else is not at its default.
void write_json(JsonWriter& json, const WalkQuery& query);
/// {"setup","flags"} or {"spheres","step_up","step_down","flags"}
void write_json(JsonWriter& json, const MoverQuery& mover);
/// {"guid","model","cell","frame","scale","state","traits"}
void write_json(JsonWriter& json, const ServerObject& object);
/// The names of the flags that are set.
void write_json(JsonWriter& json, const MoverFlags& flags);
void write_json(JsonWriter& json, const Traits& traits);
/// An array with the name of each set bit that has one, and then the other bits as one hex word.
void write_state_names(JsonWriter& json, std::uint32_t state);

/// {"start","steps"}. If the answer has explanations, each step has its own under "explanation".
void write_json(JsonWriter& json, const WalkAnswer& answer);
/// The same without the braces.
void write_answer_fields(JsonWriter& json, const WalkAnswer& answer);
/// {"cell","position","teleloc"}
void write_place(JsonWriter& json, const Position& position);
/// The answer of a `place` query: {"fits":false,"misfit"} or {"fits":true,"cell","position","contact","on_walkable"}
void write_placement(JsonWriter& json, const WalkAnswer& answer);

}  // namespace datscope::tools
