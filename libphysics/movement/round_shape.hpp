// What spheres and cylspheres have in common (docs/model/movement.md 5.3 and 5.4).
#pragma once

#include "libphysics/movement/responses.hpp"
#include "libphysics/movement/shapes.hpp"

namespace datscope::movement {

/// One sphere or cylsphere, scaled and in the coordinates of the trial's landblock, with the mover that is tested.
struct RoundShape {
    /// `point` and `size` are a sphere's centre or a cylsphere's base, and its radius, as the Setup has them.
    RoundShape(Transition& transition, const Subject& tested, const Vec3& point, float size)
        : t(transition),
          subject(tested),
          origin(tested.object->frame.out(wide(point) * double{tested.object->scale}) +
                 block_offset(t.path.trial().landblock(), tested.object->landblock())),
          radius(double{size} * tested.object->scale),
          resting_distance(radius + t.path.radius()) {}

    Transition& t;
    const Subject& subject;
    DVec3 origin;
    double radius;
    double resting_distance;  ///< Quirk: the foot's radius serves for the head too.

    /// Whether a centre that is so far from the origin, or from the axis, is closer than one at rest.
    bool is_inside(const DVec3& offset) const { return squared(offset) <= squared(resting_distance - epsilon); }
    DVec3 to_center(BodySphere which = foot) const { return t.path.center(which) - origin; }
    /// Quirk: `accepted` may be in another landblock, and is not brought across.
    DVec3 to_start(BodySphere which = foot) const { return t.path.accepted_center(which) - origin; }

    /// What share of the rest of the probe it takes to rise by `lift`, if the budget affords that.
    std::optional<double> probe_fraction(double lift) const {
        const double span = t.descent.probe_depth * t.descent.budget.left;
        return std::abs(span) >= epsilon && affords(lift / span) ? std::optional(lift / span) : std::nullopt;
    }
    bool affords(double fraction) const { return t.descent.budget.affords(fraction, RetreatBudget::overdraft); }

    Outcome perch(double fraction, const DVec3& shift, const Plane& plane) const {
        // Quirk: the contact is marked as water, which switches off the lift when the next sub-step is steered.
        t.findings.take_contact({plane, t.path.trial().cell.id, true}, subject);
        t.descent.budget.spend(fraction);
        t.path.shift(shift);
        t.note(MoveRule::settled, {&subject, wide(plane.normal)});
        return Outcome::adjusted;
    }
    Outcome refuse_to_settle() const {
        t.note(MoveRule::cannot_settle, {&subject});
        return Outcome::collided;
    }
    void note_too_high(const DVec3& normal, double lift) const {
        t.note(MoveRule::too_high_to_step, {&subject, normal, lift, t.mover.step_up_height});
    }
};

/// When a moving point first comes to a given distance from the origin: the roots of a·t² - 2b·t + c.
struct Approach {
    Approach(const DVec3& start, const DVec3& movement, double distance)
        : a(squared(movement)),
          b(-glm::dot(movement, start)),
          c(squared(start) - squared(distance)),
          discriminant(b * b - a * c) {}

    double a;
    double b;
    double c;
    double discriminant;

    bool has_root() const { return a >= epsilon && discriminant >= 0; }
    double first_root() const {
        const double spread = std::sqrt(discriminant);
        return (b - spread < 0 ? b + spread : b - spread) / a;
    }
};

/// Chooses the response. `Round` is a RoundShape that also has `contains` and `outward` for a body sphere, and the four
/// responses `step`, `probe`, `land` and `stop`.
template <class Round>
Outcome respond(const Round& shape, Mode mode, Solidity solidity) {
    Transition& t = shape.t;
    const bool foot_is_in = shape.contains(foot);
    if (!foot_is_in && !(t.path.has_head() && shape.contains(head))) return Outcome::ok;

    // These four go by the foot even if it is only the head that is in.
    if (mode == Mode::overlap) return found_overlap(t, solidity, shape.subject);
    if (mode == Mode::support) return found_support(t, shape.subject);
    if (mode == Mode::probe) return shape.probe();
    if (mode == Mode::landing) return shape.land();

    const BodySphere which = foot_is_in ? foot : head;
    const std::optional<DVec3> normal = shape.outward(which);
    if (mode == Mode::clipped) {
        if (!foot_is_in) return Outcome::ok;
        t.note(MoveRule::path_clipped, {&shape.subject, normal});
        return shape.stop(foot);
    }
    if (!foot_is_in) t.note(MoveRule::head_struck, {&shape.subject, normal});
    if (mode == Mode::walking) {
        if (foot_is_in) return shape.step();
        return normal ? slide(t, *normal, head, shape.subject) : Outcome::collided;
    }
    if (!foot_is_in) return shape.stop(head);
    return normal ? begin_landing(t, *normal, shape.subject) : Outcome::collided;
}

}  // namespace datscope::movement
