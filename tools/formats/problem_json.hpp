// A problem as JSON, the same in every report.
#pragma once

#include "datscope/dat/problem.hpp"
#include "tools/formats/json_writer.hpp"

namespace datscope::tools {

/// {"dat","record","cause","severity","message"}
void write_problem(JsonWriter& json, const Problem& problem);

}  // namespace datscope::tools
