// The explanation of a move or a placement as JSON.
#pragma once

#include "datscope/physics/explanation.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// {"kind","model","cell","index","origin"}
void write_json(JsonWriter& json, const ObjectKey& object);

/// {"channel","cell","object","guid","shape","polygon","corners"}
void write_json(JsonWriter& json, const Obstacle& obstacle);

/// {"substeps","undone","decisive","reasons","truncated"}, and "trace" if there is one.
void write_json(JsonWriter& json, const Explanation& explanation);

}  // namespace datscope::tools
