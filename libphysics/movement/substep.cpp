#include "libphysics/movement/substep.hpp"

#include <algorithm>

#include "libphysics/movement/insert.hpp"

namespace datscope::movement {
namespace {

DVec3 along_wall(const DVec3& offset, const DVec3& wall, const ContactRecord& contact) {
    if (!contact.valid) return offset - wall * glm::dot(offset, wall);
    const DVec3 crease = direction_of(glm::cross(contact.normal(), wall)).value_or(DVec3(0));
    return crease * glm::dot(crease, offset);
}

/// An offset into the ground loses length. One away from it only changes in z, so no offset leaves the ground.
DVec3 along_ground(const DVec3& offset, const DVec3& ground) {
    const double away = glm::dot(offset, ground);
    if (away <= 0) return offset - ground * away;
    if (std::abs(ground.z) <= epsilon) return offset;
    return {offset.x, offset.y, -(offset.x * ground.x + offset.y * ground.y) / ground.z};
}

/// Terrain holds up only the lowest point of the foot, so on a slope the rest of it starts a little under the plane.
void lift_out_of_contact(Transition& t) {
    const ContactRecord& contact = t.findings.contact;
    if (contact.water || !contact.cell) return;
    const DVec3 center = t.path.center() + block_offset(contact.cell.landblock(), t.path.trial().landblock());
    const double height = height_over(contact.plane, center);
    if (height >= t.path.radius() - epsilon) return;
    const double lift = (t.path.radius() - height) / contact.plane.normal.z;
    if (std::abs(lift) < t.path.radius()) t.path.shift(vertical(lift));
}

void note_lost_ground(const Transition& t, const DVec3& intended, const DVec3& steered) {
    constexpr double worth_telling = 0.01;  // As a share of the way.
    if (t.observer == nullptr) return;
    if (glm::length(horizontal(steered - intended)) > worth_telling * glm::length(intended) || is_negligible(steered)) {
        t.note(MoveRule::bent_by_slope, {&t.findings.ground, t.findings.contact.normal()});
    }
}

bool is_same_spot(const Spot& a, const Spot& b) {
    const auto close = [](double x, double y) { return std::abs(x - y) < epsilon; };
    const Quat& p = a.frame.rotation;
    const Quat& q = b.frame.rotation;
    return a.cell.id == b.cell.id && is_within(narrow(wide(a.frame.origin) - wide(b.frame.origin)), epsilon) &&
           close(p.w, q.w) && close(p.x, q.x) && close(p.y, q.y) && close(p.z, q.z);
}

/// Whether the mover made progress.
bool accept_trial(Transition& t) {
    const bool moved = !is_same_spot(t.path.trial(), t.path.accepted());
    t.path.accept();
    return moved;
}

/// Whether it counts as progress all the same, as standing on walkable ground does.
bool undo_trial(Transition& t) {
    Findings& findings = t.findings;
    bool stands = false;
    if (findings.last_contact.valid) {
        t.stop_mover();
        stands =
            std::abs(height_over(findings.last_contact.plane, t.path.accepted_center())) < t.path.radius() + epsilon;
        if (stands) {
            findings.contact = findings.last_contact;
            findings.ground = {};
        }
    }
    if (!findings.collision_normal) findings.record_normal(world_up);
    t.path.go_back();
    search_cells(t);
    return stands && t.footing.on_walkable;
}

void count_stall(Transition& t, bool progressed) {
    Findings& findings = t.findings;
    findings.stall = progressed ? 0 : std::min(findings.stall + 1, wedged_stall);
    if (findings.stall == 0) return;
    t.note(findings.stall == wedged_stall ? MoveRule::wedged : MoveRule::stalled);
    if (findings.stall != wedged_stall) return;

    const Plane imaginary_floor = plane_through(vertical(t.path.center().z - t.path.radius()), world_up);
    findings.take_contact({imaginary_floor, t.path.trial().cell.id}, {});
    if (!t.footing.grounded) {
        findings.record_normal(world_up);
        findings.hit_environment = true;
    }
}

}  // namespace

DVec3 steer(Transition& t, const DVec3& intended) {
    std::optional<Vec3>& wall = t.findings.sliding_normal;
    if (wall && glm::dot(intended, wide(*wall)) >= 0) wall.reset();

    const ContactRecord& contact = t.findings.contact;
    DVec3 steered = intended;
    if (wall) {
        steered = along_wall(intended, wide(*wall), contact);
        t.note(MoveRule::steered_by_wall, {.normal = wide(*wall)});
    } else if (contact.valid) {
        steered = along_ground(intended, contact.normal());
        note_lost_ground(t, intended, steered);
    }
    if (contact.valid) lift_out_of_contact(t);
    return steered;
}

void conclude_substep(Transition& t, Outcome outcome) {
    if (outcome == Outcome::adjusted || outcome == Outcome::slid) t.note(MoveRule::out_of_attempts);
    const bool progressed = outcome == Outcome::ok ? accept_trial(t) : undo_trial(t);

    Findings& findings = t.findings;
    if (findings.collision_normal)
        findings.sliding_normal = direction_or_zero(horizontal(wide(*findings.collision_normal)));
    if (t.flags.gravity && !t.flags.viewer) count_stall(t, progressed);

    if (findings.contact.valid) {
        findings.last_contact = findings.contact;
    } else {
        findings.last_contact.valid = false;
    }
    t.footing = {findings.contact.valid, findings.contact.valid && findings.contact.plane.normal.z >= floor_z};
}

}  // namespace datscope::movement
