#include "tools/json/query_json.hpp"

#include <algorithm>

#include "datscope/physics/place_text.hpp"
#include "tools/json/explanation_json.hpp"
#include "tools/json/flag_names.hpp"

#include "tools/json/record_json.hpp"

namespace datscope::tools {
namespace {

void write_step_fields(JsonWriter& json, const MoveResult& step) {
    json.field("result", step.status);
    if (step.status == MoveStatus::lost) return write_position_fields(json, step.state.position);
    write_state_fields(json, step.state);
    json.field("collision_normal", step.collision_normal);
    write_guids(json, "hit_objects", touched_ascending(step));
    json.field("hit_environment", step.hit_environment);
}

}  // namespace

void write_guids(JsonWriter& json, std::string_view key, std::span<const std::uint32_t> guids) {
    json.key(key).begin_array();
    for (const std::uint32_t guid : guids) json.value(Hex{guid});
    json.end_array();
}

void write_position_fields(JsonWriter& json, const Position& position) {
    json.field("cell", position.cell).field("position", position.frame.origin);
}

void write_state_fields(JsonWriter& json, const MoverState& state) {
    write_position_fields(json, state.position);
    json.field("contact", state.contact.has_value()).field("on_walkable", state.on_walkable);
}

void write_start_reasons(JsonWriter& json, const PlaceAnswer& answer, std::string_view explanation_key) {
    if (answer.start.misfit) json.field("misfit", answer.start.misfit);
    if (answer.explained) json.field(explanation_key, answer.start_explanation);
    if (answer.would_fit) json.field("would_fit", answer.would_fit);
}

void write_json(JsonWriter& json, const MoverFlags& flags) {
    json.value(names_of(flags));
}

void write_json(JsonWriter& json, const Traits& traits) {
    json.value(names_of(traits));
}

void write_answer_fields(JsonWriter& json, const GroundAnswer& answer) {
    json.field("cell", answer.cell);
    if (!answer.cell) return;
    json.field("height", answer.height).field("plane", answer.plane).field("walkable", answer.is_walkable());
    json.field("water", answer.water).field("water_depth", answer.water_depth);
}

void write_answer_fields(JsonWriter& json, const CellsAnswer& answer) {
    json.field("cell", answer.cell).field("cells", answer.cells);
}

void write_answer_fields(JsonWriter& json, const PlaceAnswer& answer) {
    json.field("fits", answer.start.fits());
    if (answer.start.fits()) write_state_fields(json, answer.start.state);
    write_start_reasons(json, answer, "explanation");
}

void write_answer_fields(JsonWriter& json, const WalkAnswer& answer) {
    json.object_if(answer.start.fits(), "start", [&] { write_state_fields(json, answer.start.state); });
    write_start_reasons(json, answer, "start_explanation");
    json.key("steps").begin_array();
    for (std::size_t i = 0; i < answer.steps.size(); ++i) {
        write_step_fields(json.begin_object(), answer.steps[i]);
        if (i < answer.explanations.size()) json.field("explanation", answer.explanations[i]);
        json.end_object();
    }
    json.end_array();
}

void write_json(JsonWriter& json, const Position& position) {
    write_position_fields(json.begin_object(), position);
    json.field("teleloc", teleloc(position)).end_object();
}

std::vector<std::uint32_t> touched_ascending(const MoveResult& step) {
    std::vector<std::uint32_t> guids(step.touched.begin(), step.touched.end());
    std::ranges::sort(guids);
    return guids;
}

}  // namespace datscope::tools
