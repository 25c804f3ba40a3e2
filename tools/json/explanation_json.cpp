#include "tools/json/explanation_json.hpp"

#include "tools/json/record_json.hpp"
#include "tools/json/world_json.hpp"

namespace datscope::tools {
namespace {

void write_event_fields(JsonWriter& json, const Event& event) {
    json.field("rule", event.rule).field("section", section_of(event.rule)).field("message", describe(event));
    json.field("obstacle", event.obstacle).field("normal", event.normal);
    json.field("measured", event.measured).field("limit", event.limit).field("stepping_up", event.stepping_up);
    json.field("cell", event.trial.cell).field("position", event.trial.frame.origin);
}

void write_traced_fields(JsonWriter& json, const TracedSubStep& traced) {
    const SubStep& substep = traced.substep;
    json.field("substep", substep.number);
    if (substep.number != 0) {
        json.field("offset", substep.offset).field("outcome", substep.outcome).field("cell", substep.position.cell);
        json.field("position", substep.position.frame.origin).field("contact", substep.in_contact);
    }
    json.objects("events", traced.events, [&](const Event& event) { write_event_fields(json, event); });
}

}  // namespace

void write_json(JsonWriter& json, const ObjectKey& object) {
    json.begin_object().field("kind", object.kind).field("model", object.model).field("cell", object.home);
    json.field("index", object.index).field("origin", object.origin).end_object();
}

void write_json(JsonWriter& json, const Obstacle& obstacle) {
    json.begin_object().field("channel", obstacle.channel).field("cell", obstacle.cell);
    json.field("object", obstacle.object).field("guid", guid(obstacle.guid)).field("shape", obstacle.shape);
    if (obstacle.weenie != nullptr) write_weenie_fields(json, *obstacle.weenie);
    if (obstacle.is_open) json.field("open", obstacle.is_open);
    json.field("polygon", obstacle.polygon != nullptr ? std::optional(obstacle.polygon->id) : std::nullopt);
    json.field("landblock", obstacle.landblock()).field("corners", obstacle.corners()).end_object();
}

void write_json(JsonWriter& json, const Explanation& explanation) {
    json.begin_object().field("substeps", explanation.substeps).field("undone", explanation.undone);
    json.field("decisive", explanation.decisive);
    json.objects("reasons", explanation.reasons, [&](const Reason& reason) {
        json.field("substep", reason.substep).field("times", reason.times);
        write_event_fields(json, reason.event);
    });
    if (!explanation.trace.empty()) {
        json.objects("trace", explanation.trace,
                     [&](const TracedSubStep& traced) { write_traced_fields(json, traced); });
    }
    json.field("truncated", explanation.truncated).end_object();
}

}  // namespace datscope::tools
