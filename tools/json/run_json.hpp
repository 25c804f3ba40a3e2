// The answer to a `run` query in the JSON of `datprobe batch` (docs/model/motion.md 5).
#pragma once

#include "datscope/physics/run.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// "cell", "position", "rotation", "velocity", "contact" and "on_walkable"
void write_motion_fields(JsonWriter& json, const MoverState& state);
/// "start" and "frames", without the braces; and if the answer is explained, "events" and any "trace".
void write_answer_fields(JsonWriter& json, const RunAnswer& answer);

}  // namespace datscope::tools
