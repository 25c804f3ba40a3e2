// Reading the queries of `datprobe batch` (docs/model/queries.md 3). A fault ends the enclosing `read_json`.
#pragma once

#include "tools/formats/json_input.hpp"
#include "tools/formats/walk_query.hpp"

namespace datscope::tools {

/// The query in a line: the line itself, or the `query` of a case in a world's queries.jsonl.zst.
JsonValue query_in(JsonValue line);

/// A list of {"center","radius"}.
std::vector<Sphere> read_spheres(JsonValue list);

/// A `place` query, or a `walk` with its offsets.
WalkQuery read_walk_query(const World& world, JsonValue json);

}  // namespace datscope::tools
