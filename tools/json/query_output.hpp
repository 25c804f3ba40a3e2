// Writing the queries of `datprobe batch` (docs/model/queries.md 3). What is at its default is mostly left out.
#pragma once

#include <cstdint>

#include "datscope/physics/run.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

void write_json(JsonWriter& json, const WalkQuery& query);
void write_json(JsonWriter& json, const RunQuery& query);
void write_query(JsonWriter& json, const BatchQuery& query);

/// With what spares an adapter work: that `id`, a `guid` for the mover that no object has, and its flags and each
/// object's state as the client's words too.
void write_query_for_engine(JsonWriter& json, const BatchQuery& query, std::uint64_t id);

}  // namespace datscope::tools
