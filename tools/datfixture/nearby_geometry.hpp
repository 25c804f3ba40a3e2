// The shapes around a walk, for a test that has no DAT reader.
#pragma once

#include "datscope/physics/query.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// Where the mover starts, and is after each sub-step. The answer is one with explanations.
std::vector<Position> positions_visited(const WalkQuery& query, const WalkAnswer& answer);

/// The document of schemas/walk-geometry.schema.json.
void write_nearby_geometry(JsonWriter& json, const World& world, const WalkQuery& query, const WalkAnswer& answer);

}  // namespace datscope::tools
