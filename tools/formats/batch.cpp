#include "tools/formats/batch.hpp"

#include "tools/formats/query_input.hpp"
#include "tools/formats/walk_json.hpp"

namespace datscope::tools {
namespace {

Explain read_explain(JsonValue query) {
    const std::optional<JsonValue> explain = query.find("explain");
    if (!explain) return Explain::nothing;
    if (!explain->is_string()) return explain->boolean() ? Explain::reasons : Explain::nothing;
    if (explain->string() != "trace") explain->expected("true, false or \"trace\"");
    return Explain::trace;
}

}  // namespace

Result<void> QueryAnswerer::answer(std::string_view line, JsonWriter& json) {
    cells_.release();
    Result<void> answered;
    const Result<void> read = read_json(line, [&](JsonValue root) {
        const JsonValue query = query_in(root);
        const std::string_view op = query["op"].string();
        if (op == "ground") {
            answer_ground(query, json);
        } else if (op == "cells") {
            answer_cells(query, json);
        } else if (op == "place" || op == "walk") {
            answered = answer_movement(query, json);
        } else {
            query["op"].expected("ground, cells, place or walk");
        }
    });
    return read ? answered : read;
}

void QueryAnswerer::answer_ground(JsonValue query, JsonWriter& json) {
    const LandblockId block = query["cell"].landblock();
    const std::optional<OutdoorPoint> under = normalise_outdoors(block, query["position"].vector());
    const CellRef cell = under ? cells_.find(under->cell) : CellRef();
    const Terrain* terrain = cell.is_present() ? &*cell.block->terrain : nullptr;
    const std::optional<int> triangle =
        terrain != nullptr ? terrain->triangle_under(cell.id, under->point.x, under->point.y) : std::nullopt;

    json.begin_object().field("cell", triangle ? cell.id : CellId());
    if (triangle) {
        const Vec3& point = under->point;
        const Plane plane = terrain->plane(cell.id, *triangle);
        json.field("height", ground_height(plane, point.x, point.y)).field("plane", plane);
        json.field("walkable", plane.normal.z >= floor_z).field("water", terrain->water(cell.id));
        json.field("water_depth", terrain->water_depth(cell.id, point.x, point.y));
    }
    json.end_object();
}

void QueryAnswerer::answer_cells(JsonValue query, JsonWriter& json) {
    const CellId start(query["cell"].id());
    if (!cells_.find(start).is_present())
        query["cell"].reject("there is no cell " + to_string(start), Cause::missing_record);
    const std::vector<Sphere> spheres = read_spheres(query["spheres"]);
    if (spheres.empty()) query["spheres"].expected("at least one sphere");

    search_by_spheres(cells_, start, spheres, found_);
    const CellRef containing = containing_cell(found_, start.landblock(), wide(spheres.front().center));
    json.begin_object().field("cell", containing.is_present() ? containing.id : CellId());
    json.field("cells", found_.present_ids()).end_object();
}

Result<void> QueryAnswerer::answer_movement(JsonValue query, JsonWriter& json) {
    const Explain explain = read_explain(query);
    const Result<WalkAnswer> answer = run_walk(*world_, resolver_, read_walk_query(*world_, query), explain);
    if (!answer) return failure(answer.error());
    if (query["op"].string() == "place") {
        write_placement(json, *answer);
    } else {
        json.value(*answer);
    }
    return {};
}

void write_query_error(JsonWriter& json, const Problem& problem, std::uint64_t line_number) {
    json.begin_object().field("error", problem.message).field("cause", problem.cause);
    json.field("line", line_number).end_object();
}

}  // namespace datscope::tools
