#include "libphysics/movement/ground.hpp"

#include <utility>

#include "libphysics/movement/insert.hpp"
#include "libphysics/movement/responses.hpp"

namespace datscope::movement {
namespace {

/// Off walkable ground a mover steps up and down by no more than this, whatever its Setup says.
constexpr Reach short_reach{0.04F, landing_z};

/// Keeps a probe from passing through a floor.
struct ProbePlan {
    ProbePlan(const Path& path, double height) : depth(height) {
        if (height <= 2 * path.radius()) return;
        depth = path.has_head() ? height / 2 : path.radius() / 2;
        probes = path.has_head() ? 2 : 1;
    }

    double depth;
    int probes = 1;
};

bool step_down(Transition& t, double depth, double min_normal_z) {
    t.back_face.reset();
    t.descent.probe_depth = depth;
    t.descent.budget.left = 1;
    if (!t.inquiry.climbing) t.path.shift(vertical(-depth));

    t.inquiry.probing_down = true;
    const Outcome probed = insert(t, 5);
    t.inquiry.probing_down = false;

    const ContactRecord& contact = t.findings.contact;
    if (probed != Outcome::ok || !contact.valid) return false;
    if (contact.plane.normal.z < min_normal_z) {
        t.note(MoveRule::ground_too_steep,
               {&t.findings.ground, contact.normal(), contact.plane.normal.z, min_normal_z});
        return false;
    }
    if (t.flags.edge_slide && !t.inquiry.climbing && !is_supported(t, min_normal_z)) return false;
    // The probe looked only for ground. It is this that notices a wall or a low ceiling.
    return insert_as_placement(t, 1) == Outcome::ok;
}

bool is_anything_underfoot(Transition& t, double min_normal_z) {
    const Spot before = t.path.trial();  // The saved position must not change.
    t.descent.min_floor_z = min_normal_z;
    t.path.shift(vertical(-ProbePlan(t.path, t.mover.step_down_height).depth));
    t.inquiry.probing_support = true;
    const Outcome outcome = insert(t, 1);
    t.inquiry.probing_support = false;
    t.path.set_trial(before);
    return outcome != Outcome::ok;
}

void note_overhang(const Transition& t, const Floor& floor) {
    if (t.observer == nullptr) return;
    const double overhang = floor.polygon().overhang(floor.foot.center, floor.placed.up());
    t.note(MoveRule::half_radius,
           {&floor.subject, std::nullopt, overhang * floor.placed.scale, floor.foot.radius * floor.placed.scale});
}

Attempt leave_ground(Transition& t) {
    t.descent.floor.reset();
    t.path.restore();
    t.findings.contact.drop();
    t.note(MoveRule::left_ground);
    return Attempt::answer(Outcome::ok);
}

/// Follows the line where a steep slope meets the last ground.
Outcome cliff_slide(Transition& t) {
    const DVec3 line = glm::cross(t.findings.contact.normal(), t.findings.last_contact.normal());
    const std::optional<DVec3> across = direction_of({-line.y, line.x, 0});
    if (!across) return Outcome::ok;

    // Quirk: where the advance is not positive this doubles it. The attempts then run out, the sub-step is undone, and
    // the normal steers the next one.
    const double advance = glm::dot(*across, t.path.travel());
    const DVec3 normal = advance > 0 ? -*across : *across;
    t.path.shift(advance * normal);
    t.findings.record_normal(normal);
    t.note(MoveRule::cliff_slide, {&t.findings.ground, normal});
    return Outcome::adjusted;
}

/// Follows the rim of the floor.
Attempt precipice_slide(Transition& t) {
    const Floor floor = *std::exchange(t.descent.floor, std::nullopt);
    const std::optional<DVec3> inward = floor.polygon().crossed_edge(floor.foot.center, floor.placed.up());
    if (!inward) {
        t.note(MoveRule::edge_stop, {&floor.subject});
        return Attempt::answer(Outcome::collided);
    }
    t.inquiry.climbing = false;
    DVec3 normal = floor.placed.frame->rotate_out(*inward);
    if (glm::dot(normal, t.path.travel()) > 0) normal = -normal;
    t.note(MoveRule::edge_slide, {&floor.subject, normal});
    const Outcome outcome = slide(t, normal, foot, floor.subject);
    return outcome == Outcome::collided ? Attempt::answer(outcome) : Attempt::again(outcome);
}

/// Finds the polygon that the mover is leaving, and takes it for the floor of the trial position.
void look_back(Transition& t, const Reach& reach) {
    t.path.shift(t.path.accepted_center() - t.path.center());
    step_down(t, ProbePlan(t.path, reach.height).depth, reach.min_normal_z);
    t.findings.contact.drop();
    t.path.restore();
    std::optional<Floor>& floor = t.descent.floor;
    if (floor) floor->foot = floor->placed.bring_in(t.path, foot);
}

/// Goes by what the failed descent left behind.
Attempt apply_edge_rules(Transition& t, const Reach& reach) {
    ContactRecord& contact = t.findings.contact;
    if (!t.footing.on_walkable || !t.flags.edge_slide) return leave_ground(t);
    if (contact.valid && contact.plane.normal.z < reach.min_normal_z) {
        t.descent.floor.reset();
        t.path.restore();
        const Outcome outcome = cliff_slide(t);
        contact.drop();
        return Attempt::again(outcome);
    }
    if (t.descent.floor) {
        t.path.restore();
        contact.drop();
        return precipice_slide(t);
    }
    if (contact.valid) return leave_ground(t);

    look_back(t, reach);
    if (t.descent.floor) return precipice_slide(t);
    t.note(MoveRule::edge_stop);
    return Attempt::answer(Outcome::collided);
}

}  // namespace

Reach step_up_reach(const Transition& t) {
    return t.footing.on_walkable ? Reach{t.mover.step_up_height, floor_z} : short_reach;
}

bool step_up(Transition& t, const DVec3& obstacle_normal) {
    const Reach reach = step_up_reach(t);
    t.findings.contact.drop();
    t.descent.obstacle_normal = obstacle_normal;
    t.descent.min_floor_z = reach.min_normal_z;
    t.path.save();

    t.inquiry.climbing = true;
    const bool stands = step_down(t, reach.height, reach.min_normal_z);
    t.inquiry.climbing = false;
    t.descent.floor.reset();
    if (!stands) t.path.restore();
    return stands;
}

bool descend(Transition& t, const Reach& reach) {
    const ProbePlan plan(t.path, reach.height);
    // The second probe starts where the first left the trial, with whatever contact and floor it left.
    for (int i = 0; i < plan.probes; ++i) {
        if (step_down(t, plan.depth, reach.min_normal_z)) return true;
    }
    return false;
}

bool is_supported(Transition& t, double min_normal_z) {
    if (!t.footing.on_walkable || !t.descent.floor) return true;
    t.descent.floor->foot.radius /= 2;  // Quirk: in place, so a second check on the same floor sees a quarter.
    const Floor floor = *t.descent.floor;
    if (floor.polygon().holds(floor.foot.center, floor.foot.radius, floor.placed.up())) return true;
    if (is_anything_underfoot(t, min_normal_z)) return true;
    note_overhang(t, floor);
    return false;
}

Attempt follow_ground(Transition& t) {
    const Reach reach = t.footing.on_walkable ? Reach{t.mover.step_down_height, floor_z} : short_reach;
    t.descent.min_floor_z = reach.min_normal_z;
    t.path.save();
    if (descend(t, reach)) {
        t.descent.floor.reset();
        return Attempt::answer(Outcome::ok);
    }
    if (!t.findings.contact.valid) t.note(MoveRule::no_ground, {.limit = reach.height});
    return apply_edge_rules(t, reach);
}

}  // namespace datscope::movement
