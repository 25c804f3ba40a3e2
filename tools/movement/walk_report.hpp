// What `datprobe walk` prints. The answer is one with explanations.
#pragma once

#include <string>

#include "datscope/physics/ties.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

std::string walk_report_text(const World& world, const WalkQuery& query, const WalkAnswer& answer,
                             const std::optional<Tie>& tie);
/// The keys of schemas/walk.schema.json.
void write_walk_fields(JsonWriter& json, const World& world, const WalkQuery& query, const WalkAnswer& answer,
                       const std::optional<Tie>& tie);

}  // namespace datscope::tools
