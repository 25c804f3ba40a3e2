// The terrain, which is a height field under one point of the foot (docs/model/movement.md 5.5).
#include "libphysics/movement/shapes.hpp"

namespace datscope::movement {
namespace {

/// The triangle under the sole.
struct Patch {
    Subject subject;
    Contact contact;
    DVec3 foot_center;  ///< In the landcell's landblock, as the plane is.
    double water_depth;

    DVec3 normal() const { return wide(contact.plane.normal); }
};

void report(Transition& t, const Patch& patch) {
    t.findings.record_normal(patch.normal());
    t.findings.hit_environment = true;
}

/// The camera ignores water, and is backed up along its path.
Outcome clip_viewer(Transition& t, const Patch& patch) {
    const double clearance = height_over(patch.contact.plane, patch.foot_center) - t.path.radius();
    if (clearance > -epsilon) return Outcome::ok;

    const DVec3 movement = patch.foot_center - t.path.accepted_center();
    const double fraction = clearance / glm::dot(movement, patch.normal());
    if (t.began_indoors && (fraction <= 0 || fraction > 1)) return Outcome::ok;
    t.note(MoveRule::path_clipped, {&patch.subject, patch.normal()});
    t.path.shift(-fraction * movement);
    report(t, patch);
    return Outcome::adjusted;
}

/// The retreat budget, rearranged so that it holds when none is left. The contact stays taken either way.
Outcome settle_probe(Transition& t, const Patch& patch, double lift) {
    const double left = t.descent.budget.left - lift / t.descent.probe_depth;
    if (left < -RetreatBudget::overdraft) {
        const double normal_z = patch.normal().z;
        if (normal_z < t.descent.min_floor_z) {
            t.note(MoveRule::ground_too_steep, {&patch.subject, patch.normal(), normal_z, t.descent.min_floor_z});
        } else {
            t.note(MoveRule::cannot_settle, {&patch.subject, patch.normal()});
        }
        return Outcome::collided;
    }
    t.descent.budget.left = static_cast<float>(left);
    t.path.shift(vertical(lift));
    t.note(MoveRule::settled, {&patch.subject, patch.normal()});
    return Outcome::adjusted;
}

Outcome meet_ground(Transition& t, const Patch& patch) {
    const Plane& plane = patch.contact.plane;
    const double clearance = height_over(plane, patch.foot_center - vertical(t.path.radius())) + patch.water_depth;
    if (clearance > epsilon) return Outcome::ok;
    const bool sunk = clearance < -epsilon;
    if (sunk && t.inquiry.probing_support) return found_support(t, patch.subject);

    // A walker on too steep a slope is not stopped here. It gets no contact, and then its probe finds the slope.
    if (!t.inquiry.probing_down && t.footing.on_walkable && plane.normal.z < floor_z) {
        t.note(MoveRule::terrain_too_steep, {&patch.subject, patch.normal(), plane.normal.z, floor_z});
        return Outcome::ok;
    }
    t.findings.take_contact(patch.contact, patch.subject);
    const double lift = -clearance / plane.normal.z;
    if (t.inquiry.probing_down) return sunk ? settle_probe(t, patch, lift) : Outcome::ok;

    if (!t.footing.grounded) {
        report(t, patch);
        if (t.inquiry.kind == Kind::transition) t.note(MoveRule::landed, {&patch.subject, patch.normal()});
    }
    if (!sunk) return Outcome::ok;
    t.path.shift(vertical(lift));
    // A place given at the height of the ground is always lifted by the few millimetres that the foot reaches below it.
    const bool was_buried = t.inquiry.kind == Kind::initial_placement && lift > 0.01;
    t.note(was_buried ? MoveRule::pushed_out : MoveRule::lifted_by_terrain, {&patch.subject, patch.normal(), lift});
    return Outcome::adjusted;
}

}  // namespace

Outcome test_terrain(Transition& t, const CellRef& landcell) {
    const Terrain& terrain = *landcell.block->terrain;
    const DVec3 into_block = block_offset(landcell.id.landblock(), t.path.trial().landblock());
    const DVec3 sole = t.path.sole() + into_block;
    const std::optional<int> triangle = terrain.triangle_under(landcell.id, sole.x, sole.y);
    if (!triangle) return Outcome::ok;

    const Subject subject{
        .channel = Channel::terrain, .cell = landcell.id, .index = static_cast<std::uint32_t>(*triangle)};
    if (terrain.water() == Water::entire && !t.flags.viewer && !t.flags.missile) {
        t.note(MoveRule::deep_water, {&subject});
        return Outcome::collided;
    }
    // Every point of a cell with any water has some depth.
    const double depth = terrain.water() == Water::none ? 0 : terrain.water_depth(landcell.id, sole.x, sole.y);
    const Patch patch{
        subject, {terrain.plane(landcell.id, *triangle), landcell.id, depth > 0}, t.path.center() + into_block, depth};
    return t.flags.viewer ? clip_viewer(t, patch) : meet_ground(t, patch);
}

}  // namespace datscope::movement
