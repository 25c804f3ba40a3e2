#include "libphysics/movement/transition.hpp"

#include <algorithm>
#include "libphysics/world/cell_locator.hpp"

namespace datscope::movement {
namespace {

Obstacle obstacle_of(const Subject& subject, const CellRef& cell) {
    Obstacle obstacle{.channel = subject.channel, .cell = subject.cell, .guid = subject.guid, .polygon = subject.face};
    if (subject.channel == Channel::terrain) {
        obstacle.triangle = cell.block->terrain->triangle(cell.id, static_cast<int>(subject.index));
    } else if (subject.channel == Channel::walls) {
        obstacle.shape = walls_of(*cell.room);
    } else if (subject.object != nullptr) {
        obstacle.name_object(*subject.object);
        for (const Shape& shape : shapes_of(*subject.object)) {
            if (shape.index == subject.index) obstacle.shape = shape;
        }
    }
    return obstacle;
}

/// Of its polygon, cylsphere or sphere.
std::optional<double> top_of(const Obstacle& obstacle) {
    if (const std::vector<Vec3> corners = obstacle.corners(); !corners.empty())
        return std::ranges::max(corners, {}, &Vec3::z).z;
    if (!obstacle.shape || obstacle.shape->type == ShapeSource::bsp) return std::nullopt;
    const Shape& shape = *obstacle.shape;
    return shape.frame.origin.z + (shape.type == ShapeSource::sphere ? shape.radius : shape.height);
}

}  // namespace

void Transition::tell_observer(MoveRule rule, const Remark& remark) const {
    Event event{.rule = rule, .trial = path.trial().position(), .stepping_up = inquiry.climbing};
    // Ground that was carried in from an earlier move has no subject.
    if (remark.subject != nullptr && remark.subject->cell) {
        event.obstacle = obstacle_of(*remark.subject, surroundings.find(remark.subject->cell));
    }
    if (remark.normal) event.normal = direction_or_zero(*remark.normal);
    if (remark.measured) event.measured = static_cast<float>(*remark.measured);
    if (rule == MoveRule::step_up_failed && event.obstacle) {
        const std::optional<double> top = top_of(*event.obstacle);
        if (top) event.measured = static_cast<float>(*top - (path.accepted_center(foot).z - path.radius(foot)));
    }
    if (remark.limit) event.limit = static_cast<float>(*remark.limit);
    observer->on_event(event);
}

MoverState kept_state(const Transition& t) {
    const ContactRecord& contact = t.findings.contact;
    return {.position = t.path.accepted().position(),
            .contact = contact.valid ? std::optional<Contact>(contact) : std::nullopt,
            .on_walkable = contact.valid && contact.plane.normal.z >= floor_z,
            .sliding_normal = t.findings.sliding_normal,
            .velocity = t.velocity};
}

}  // namespace datscope::movement
