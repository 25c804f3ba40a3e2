// The shapes around a walk, for a test that has no DAT reader.
#pragma once

#include "datscope/physics/query.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// The document of schemas/walk-geometry.schema.json. `visited` has the mover's start, and each sub-step's end.
void write_nearby_geometry(JsonWriter& json, const World& world, const PlaceAnswer& answer,
                           const std::vector<Position>& visited);

}  // namespace datscope::tools
