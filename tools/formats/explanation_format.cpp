#include "tools/formats/explanation_format.hpp"

#include <fmt/core.h>

#include "tools/formats/record_json.hpp"
#include "tools/formats/text_table.hpp"
#include "tools/formats/world_json.hpp"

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

std::string shape_text(const Obstacle& obstacle) {
    if (!obstacle.shape) return "";
    const Shape& shape = *obstacle.shape;
    if (shape.type != ShapeSource::bsp) {
        return fmt::format(", {} {} (radius {}{})", name_of(shape.type), shape.index, short_number(shape.radius),
                           shape.type == ShapeSource::cylsphere ? ", height " + short_number(shape.height) : "");
    }
    const std::string polygon = obstacle.polygon != nullptr ? fmt::format(", polygon {}", obstacle.polygon->id) : "";
    if (!obstacle.object)
        return fmt::format(" (Environment {}, structure {}){}", to_string(shape.gfxobj), shape.index, polygon);
    const std::string gfxobj = shape.gfxobj != obstacle.object->model ? " (" + to_string(shape.gfxobj) + ")" : "";
    return fmt::format(", part {}{}{}", shape.index, gfxobj, polygon);
}

std::string rule_text(const Event& event, bool with_normal) {
    const std::string normal = event.normal && with_normal ? "; normal " + point_text(*event.normal) : "";
    return fmt::format("{}{} [{}, {}]", describe(event), normal, name_of(event.rule), section_of(event.rule));
}

/// Names an obstacle, and its normal, once for a run of lines that are about it.
class EventLines {
public:
    EventLines(std::string& text, std::string indent) : text_(&text), indent_(std::move(indent)) {}

    void add(std::string_view label, const Event& event, std::string_view ending) {
        const std::string heading = event.obstacle ? obstacle_text(*event.obstacle) : "";
        const bool same = !heading.empty() && heading == heading_ && label == label_;
        const std::string margin = indent_ + (label == label_ ? std::string(label.size(), ' ') : std::string(label));
        const std::string line = rule_text(event, !same || event.normal != normal_) + std::string(ending);
        if (heading.empty()) {
            *text_ += margin + line + "\n";
        } else {
            if (!same) *text_ += margin + heading + "\n";
            *text_ += indent_ + std::string(label.size() + 2, ' ') + line + "\n";
        }
        heading_ = heading;
        label_ = label;
        normal_ = event.normal;
    }

private:
    std::string* text_;
    std::string indent_;
    std::string heading_;
    std::string label_;
    std::optional<Vec3> normal_;
};

std::string substep_heading(const SubStep& substep) {
    if (substep.number == 0) return "trace of the placement:";
    std::string ending = "not tried";
    if (substep.outcome)
        ending = substep.outcome == Outcome::ok ? "ok" : fmt::format("{}, so undone", name_of(*substep.outcome));
    return fmt::format("trace of sub-step {} of {}, by {}: {}; then in {} at {}, {}", substep.number, substep.count,
                       point_text(substep.offset), ending, to_string(substep.position.cell),
                       point_text(substep.position.frame.origin), substep.in_contact ? "in contact" : "in the air");
}

}  // namespace

void write_json(JsonWriter& json, const ObjectKey& object) {
    json.begin_object().field("kind", object.kind).field("model", object.model).field("cell", object.home);
    json.field("index", object.index).field("origin", object.origin).end_object();
}

void write_json(JsonWriter& json, const Obstacle& obstacle) {
    json.begin_object().field("channel", obstacle.channel).field("cell", obstacle.cell);
    json.field("object", obstacle.object).field("guid", guid(obstacle.guid)).field("shape", obstacle.shape);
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

std::string object_text(const ObjectKey& object) {
    return fmt::format("{} {} at {}", name_of(object.kind), to_string(object.model), point_text(object.origin));
}

std::string obstacle_text(const Obstacle& obstacle) {
    std::string text = fmt::format("{} of {}", name_of(obstacle.channel), to_string(obstacle.cell));
    if (obstacle.object) text += ": " + object_text(*obstacle.object);
    if (obstacle.guid != 0) text += fmt::format(", GUID 0x{:08X}", obstacle.guid);
    return text + shape_text(obstacle);
}

std::string summary_text(const Explanation& explanation) {
    const Reason* reason = explanation.decisive_reason();
    if (reason == nullptr) return "nothing was in the way";
    const Event& event = reason->event;
    return event.obstacle ? fmt::format("{}: {}", obstacle_text(*event.obstacle), describe(event)) : describe(event);
}

std::string explanation_text(const Explanation& explanation, std::string_view indent) {
    std::string text;
    EventLines reasons(text, std::string(indent));
    for (const Reason& reason : explanation.reasons) {
        const std::string times = reason.times > 1 ? fmt::format(" x{}", reason.times) : "";
        const bool stands_out = &reason == explanation.decisive_reason() && explanation.reasons.size() > 1;
        reasons.add(reason.substep != 0 ? fmt::format("sub-step {}: ", reason.substep) : "", reason.event,
                    times + (stands_out ? "  <== decisive" : ""));
    }
    for (const TracedSubStep& traced : explanation.trace) {
        text += fmt::format("{}{}\n", indent, substep_heading(traced.substep));
        EventLines events(text, std::string(indent) + "  ");
        for (const Event& event : traced.events) events.add("", event, " at " + point_text(event.trial.frame.origin));
    }
    if (explanation.truncated)
        text += fmt::format("{}(there is more than can be listed; try a shorter move)\n", indent);
    return text;
}

}  // namespace datscope::tools
