// What datdump writes.
#pragma once

#include <string>
#include <vector>

#include "datscope/dat/parse.hpp"
#include "tools/cli/context.hpp"
#include "tools/json/landblock_json.hpp"
#include "tools/json/record_json.hpp"

namespace datscope::tools {

/// --records
void dump_all_records(Context& context, const std::vector<std::string>& types);
/// ID...
void dump_ids(Context& context, const std::vector<std::string>& ids, std::optional<DatKind> dat, bool summary);
/// --landblock, --all
void dump_landblocks(Context& context, const Selection& selection, const DumpContents& contents, bool summary);
/// -o X.html or X.glb, of one id.
void add_to_scene(Context& context, WorldScene& scene, const std::string& id, std::optional<DatKind> dat);

// --summary: tables for people.
std::string landblock_summary(const World& world, const LandblockObjects& block, const Selection& selection,
                              bool with_rejected);
std::string object_summary(const World& world, const Object& object);
std::string record_summary(const World& world, const ParsedRecord& record);

}  // namespace datscope::tools
