// One differing record, as JSON and as text.
#pragma once

#include <string>

#include "libphysics/diff/collision_diff.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

// Both read and parse a changed record, and report what they cannot parse to its world's problems.

void write_record_change(JsonWriter& json, BothSides<const World&> worlds, const RecordChange& change,
                         const RecordUsers& users);
/// Whole lines.
std::string record_change_text(BothSides<const World&> worlds, const RecordChange& change, const RecordUsers& users);

}  // namespace datscope::tools
