#include "tools/movement/explanation_text.hpp"

#include <fmt/core.h>

#include "datscope/physics/population.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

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

const char* side_of_room(const Obstacle& obstacle) {
    if (obstacle.polygon == nullptr || !obstacle.shape) return "the walls";
    const double up = Transform(obstacle.shape->frame).rotate_out(wide(obstacle.polygon->plane.normal)).z;
    return up >= floor_z ? "the floor" : up <= -floor_z ? "the ceiling" : "a wall";
}

std::string rule_text(const Event& event, bool with_normal) {
    const std::string normal = event.normal && with_normal ? "; normal " + point_text(*event.normal) : "";
    return fmt::format("{}{} [{}, {}]", describe(event), normal, name_of(event.rule), section_of(event.rule));
}

/// Names an obstacle, and its normal, once for a run of lines that are about it.
class EventLines {
public:
    EventLines(std::string& text, std::string indent, std::string named = {})
        : text_(&text), indent_(std::move(indent)), heading_(std::move(named)) {}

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

/// " x3  <== decisive"
std::string reason_ending(const Explanation& explanation, const Reason& reason) {
    const std::string times = reason.times > 1 ? fmt::format(" x{}", reason.times) : "";
    const bool stands_out = &reason == explanation.decisive_reason() && explanation.reasons.size() > 1;
    return times + (stands_out ? "  <== decisive" : "");
}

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

std::string object_text(const ObjectKey& object) {
    return fmt::format("{} {} at {}", name_of(object.kind), to_string(object.model), point_text(object.origin));
}

std::string server_object_name(const Weenie& weenie, std::uint32_t guid, std::optional<bool> is_open) {
    return instance_text(&weenie, weenie.wcid, guid) + (!is_open ? "" : *is_open ? ", open" : ", closed");
}

std::string server_object_name(const Object& object) {
    return object.weenie != nullptr ? server_object_name(*object.weenie, object.guid(), object.is_open()) : "";
}

std::string obstacle_text(const Obstacle& obstacle) {
    const std::string cell = to_string(obstacle.cell);
    switch (obstacle.channel) {
        case Channel::restriction: return fmt::format("the restriction on {}, by house 0x{:08X}", cell, obstacle.guid);
        case Channel::terrain: return "the terrain of " + cell;
        case Channel::walls: return fmt::format("{} of room {}{}", side_of_room(obstacle), cell, shape_text(obstacle));
        case Channel::building:
        case Channel::objects: break;
    }
    if (obstacle.weenie != nullptr) {
        return fmt::format("{}, at {}{}, among the objects of {}",
                           server_object_name(*obstacle.weenie, obstacle.guid, obstacle.is_open),
                           point_text(obstacle.object->origin), shape_text(obstacle), cell);
    }
    return fmt::format("{}{}{}, {} {}", obstacle.object ? object_text(*obstacle.object) : "an object",
                       obstacle.guid != 0 ? fmt::format(", GUID 0x{:08X}", obstacle.guid) : "", shape_text(obstacle),
                       obstacle.channel == Channel::building ? "in landcell" : "among the objects of", cell);
}

std::string obstacle_name(const Obstacle& obstacle) {
    if (obstacle.weenie != nullptr) return excerpt(obstacle.weenie->name);
    if (obstacle.object) return fmt::format("{} {}", name_of(obstacle.object->kind), to_string(obstacle.object->model));
    if (obstacle.channel == Channel::walls)
        return fmt::format("{} of {}", side_of_room(obstacle), to_string(obstacle.cell));
    if (obstacle.channel == Channel::restriction) return "the restriction on " + to_string(obstacle.cell);
    return obstacle.channel == Channel::terrain ? "the terrain" : "an object";
}

std::string event_text(const Event& event) {
    return event.obstacle ? fmt::format("at {}: {}", obstacle_text(*event.obstacle), describe(event)) : describe(event);
}

std::string summary_text(const Explanation& explanation) {
    const Reason* reason = explanation.decisive_reason();
    return reason != nullptr ? event_text(reason->event) : "nothing was in the way";
}

std::string rules_text(const Explanation& explanation, const std::optional<Obstacle>& named, std::string_view indent) {
    std::string text;
    EventLines lines(text, std::string(indent), named ? obstacle_text(*named) : "");
    for (const Reason& reason : explanation.reasons) lines.add("", reason.event, reason_ending(explanation, reason));
    return text;
}

std::string explanation_text(const Explanation& explanation, std::string_view indent) {
    std::string text;
    EventLines reasons(text, std::string(indent));
    for (const Reason& reason : explanation.reasons) {
        reasons.add(reason.substep != 0 ? fmt::format("sub-step {}: ", reason.substep) : "", reason.event,
                    reason_ending(explanation, reason));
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
