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
void add_diff(Context& context, WalkScene& scene, const Compared& compared);

void write_collision_change(JsonWriter& json, const LandblockDiff& block, const CollisionChange& change);
/// "static 0x02000006 (cylsphere)"
std::string change_subject_text(const LandblockDiff& block, const CollisionChange& change);
/// "moves by (1.5, 0, 0); enters 0x7F7F0009"
std::string change_effects_text(const LandblockDiff& block, const CollisionChange& change);
/// Whole lines: what happens, and the place.
std::string collision_change_text(const LandblockDiff& block, const CollisionChange& change);

// Both read and parse a changed record, and report what they cannot parse to its world's problems.

void write_record_change(JsonWriter& json, BothSides<const World&> worlds, const RecordChange& change,
                         const RecordUsers& users);
/// Whole lines.
std::string record_change_text(BothSides<const World&> worlds, const RecordChange& change, const RecordUsers& users);

}  // namespace datscope::tools
