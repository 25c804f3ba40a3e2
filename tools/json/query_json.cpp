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

void write_setting_fields(JsonWriter& json, const PlaceQuery& query, bool airborne) {
    if (!query.objects.empty()) json.field("objects", query.objects);
    if (!query.without.empty()) json.field("without", query.without);
    if (!query.admitted.empty()) write_guids(json, "admitted", query.admitted);
    if (!query.refused.empty()) write_guids(json, "refused", query.refused);
    if (query.slide) json.field("slide", true);
    if (airborne) json.field("airborne", true);
}

void write_body_fields(JsonWriter& json, const MoverQuery& mover) {
    if (mover.setup) {
        json.field("setup", mover.setup);
    } else {
        json.field("spheres", mover.spheres).field("step_up", mover.step_up).field("step_down", mover.step_down);
    }
    if (mover.scale != 1) json.field("scale", mover.scale);
    if (mover.target != 0) json.field("target", Hex{mover.target});
}

void write_json(JsonWriter& json, const WalkQuery& query) {
    json.begin_object().field("op", "walk");
    write_position_fields(json, query.start);
    if (query.start.frame.rotation != Quat()) json.field("rotation", query.start.frame.rotation);
    write_setting_fields(json.field("mover", query.mover), query, query.airborne);
    json.field("offsets", query.offsets).end_object();
}

void write_json(JsonWriter& json, const MoverQuery& mover) {
    write_body_fields(json.begin_object(), mover);
    json.field("flags", mover.flags).end_object();
}

void write_json(JsonWriter& json, const ObjectQuery& object) {
    json.begin_object().field("guid", Hex{object.guid}).field("model", object.model);
    json.field("cell", object.position.cell).field("frame", object.position.frame).field("scale", object.scale);
    json.field("state", names_of_state(object.state)).field("traits", object.traits).end_object();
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
