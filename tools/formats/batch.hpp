// Answering the queries of `datprobe batch` (docs/model/queries.md 3).
#pragma once

#include <string_view>

#include "datscope/physics/resolver.hpp"
#include "libphysics/world/cell_search.hpp"
#include "tools/formats/json_input.hpp"
#include "tools/formats/json_writer.hpp"

namespace datscope::tools {

/// No answer depends on an earlier query.
class QueryAnswerer {
public:
    explicit QueryAnswerer(const World& world) : world_(&world), cells_(world), resolver_(world) {}

    /// Writes one JSON value, or fails and writes nothing. Safe on any bytes.
    Result<void> answer(std::string_view line, JsonWriter& json);

private:
    void answer_ground(JsonValue query, JsonWriter& json);
    void answer_cells(JsonValue query, JsonWriter& json);
    Result<void> answer_movement(JsonValue query, JsonWriter& json);

    const World* world_;
    CellLocator cells_;
    CellList found_;
    Resolver resolver_;
};

/// What stands in the place of an answer that could not be given: {"error","cause","line"}.
void write_query_error(JsonWriter& json, const Problem& problem, std::uint64_t line_number);

}  // namespace datscope::tools
