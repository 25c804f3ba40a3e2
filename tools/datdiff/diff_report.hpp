// What datdiff prints: JSON with every difference, written as it is found, or text with the first few.
#pragma once

#include <string>

#include "libphysics/diff/collision_diff.hpp"
#include "tools/cli/context.hpp"

namespace datscope::tools {

struct Compared {
    BothSides<std::string> folders;  ///< As they were given.
    BothSides<const World&> worlds;
    const RecordDiff& records;
};

// Each traces the records to their effects on collision as it goes.

/// The keys of schemas/diff.schema.json. `json` is that of `report`.
void write_diff_fields(Context& context, Report& report, JsonWriter& json, const Compared& compared);
/// `shown` is how many records, and how many changes to collision, are spelt out.
std::string diff_text(Context& context, const Compared& compared, std::size_t shown);

}  // namespace datscope::tools
