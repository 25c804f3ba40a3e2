// The answers to queries in the JSON of `datprobe batch` (docs/model/queries.md 3).
#pragma once

#include "datscope/physics/query.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// The names of the flags that are set.
void write_json(JsonWriter& json, const MoverFlags& flags);
void write_json(JsonWriter& json, const Traits& traits);

void write_answer_fields(JsonWriter& json, const GroundAnswer& answer);
void write_answer_fields(JsonWriter& json, const CellsAnswer& answer);
void write_answer_fields(JsonWriter& json, const PlaceAnswer& answer);
/// "start" and "steps", without the braces. If the answer has explanations, each step has its own under "explanation".
void write_answer_fields(JsonWriter& json, const WalkAnswer& answer);
/// {"cell","position","teleloc"}
void write_json(JsonWriter& json, const Position& position);
/// The order in which an answer lists them.
std::vector<std::uint32_t> touched_ascending(const MoveResult& step);

// The keys that a run shares with a walk.

void write_guids(JsonWriter& json, std::string_view key, std::span<const std::uint32_t> guids);
/// "cell" and "position"
void write_position_fields(JsonWriter& json, const Position& position);
/// Those, "contact" and "on_walkable"
void write_state_fields(JsonWriter& json, const MoverState& state);
/// "misfit", the explanation and "would_fit", each if there is one.
void write_start_reasons(JsonWriter& json, const PlaceAnswer& answer, std::string_view explanation_key);

}  // namespace datscope::tools
