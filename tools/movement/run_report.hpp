// What `datprobe run` prints.
#pragma once

#include <string>

#include "datscope/physics/script.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

std::string run_report_text(const World& world, const ScriptQuery& query, const ScriptAnswer& answer);
/// The keys of schemas/run.schema.json.
void write_run_fields(JsonWriter& json, const World& world, const ScriptQuery& query, const ScriptAnswer& answer);

// What the reports of a jump and of a reach share with it.

/// A whole line. `scale` is the mover's.
std::string character_text(const Character& character, float scale);
void write_character_fields(JsonWriter& json, const Character& character);

/// Whole lines: the mover, its surroundings, the character and the frame rate.
std::string run_setting_text(const RunQuery& run, const Performance& performance, const PlaceAnswer& answer);
/// "character" and "frame_rate"
void write_performance_fields(JsonWriter& json, const Performance& performance);

inline constexpr std::string_view run_up_caveat =
    "A run-up is good only to about a metre: the client's animations ease in and out, and these speeds are constant.\n";

}  // namespace datscope::tools
