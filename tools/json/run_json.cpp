#include "tools/json/run_json.hpp"

#include "tools/json/explanation_json.hpp"

#include "tools/json/query_json.hpp"

namespace datscope::tools {
namespace {

void write_frame_result(JsonWriter& json, const FrameResult& frame) {
    if (frame.lost) return write_position_fields(json.field("lost", true), frame.state.position);
    write_motion_fields(json, frame.state);
    json.field("steps", frame.steps).field("collision_normal", frame.collision_normal);
    write_guids(json, "hit_objects", frame.hit_objects);
    json.field("hit_environment", frame.hit_environment);
}

void write_run_event(JsonWriter& json, const RunEvent& event) {
    json.field("kind", event.kind).field("time", event.time).field("until", event.until);
    write_position_fields(json, event.position);
    json.field("last_cell", event.last_position.cell).field("last_position", event.last_position.frame.origin);
    json.field("obstacle", event.obstacle).field("velocity", event.velocity).field("height", event.height);
    json.field("slide", event.slide).field("hops", event.hops).field("first_hit", event.first_hit);
    json.field("explanation", event.explanation);
}

}  // namespace

void write_motion_fields(JsonWriter& json, const MoverState& state) {
    write_state_fields(json, state);
    json.field("rotation", state.position.frame.rotation).field("velocity", state.velocity);
}

void write_answer_fields(JsonWriter& json, const RunAnswer& answer) {
    json.object_if(answer.start.fits(), "start", [&] { write_motion_fields(json, answer.start.state); });
    write_start_reasons(json, answer, "start_explanation");
    json.objects("frames", answer.frames, [&](const FrameResult& frame) { write_frame_result(json, frame); });
    if (answer.explained)
        json.objects("events", answer.events, [&](const RunEvent& event) { write_run_event(json, event); });
    if (answer.trace.empty()) return;
    json.objects("trace", answer.trace, [&](const RunStep& step) {
        write_motion_fields(json.field("time", step.time).field("dt", step.seconds), step.state);
        json.field("result", step.status).field("explanation", step.explanation);
    });
}

}  // namespace datscope::tools
