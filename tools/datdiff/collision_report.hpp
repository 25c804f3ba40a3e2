// One change to collision, as JSON and as text.
#pragma once

#include <string>

#include "libphysics/diff/collision_diff.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

void write_collision_change(JsonWriter& json, const LandblockDiff& block, const CollisionChange& change);
/// Whole lines: what happens, and the place.
std::string collision_change_text(const LandblockDiff& block, const CollisionChange& change);

}  // namespace datscope::tools
