// What `datprobe walk` prints. The answer is one with explanations.
#pragma once

#include <string>

#include "tools/formats/json_writer.hpp"
#include "tools/formats/walk_query.hpp"

namespace datscope::tools {

std::string walk_report_text(const WalkQuery& query, const WalkAnswer& answer);
/// The document of schemas/walk.schema.json.
void write_walk_report(JsonWriter& json, const WalkQuery& query, const WalkAnswer& answer);

}  // namespace datscope::tools
