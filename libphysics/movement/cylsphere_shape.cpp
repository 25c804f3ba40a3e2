// One of an object's cylspheres against the mover (docs/model/movement.md 5.4).
#include "libphysics/movement/round_shape.hpp"

namespace datscope::movement {
namespace {

struct Impact {
    double time;  ///< As a share of the sub-step.
    DVec3 normal;
};

struct CylSphereShape : RoundShape {
    CylSphereShape(Transition& transition, const Subject& tested, const CylSphere& shape)
        : RoundShape(transition, tested, shape.base, shape.radius),
          height(double{shape.height} * tested.object->scale) {}

    double height;

    /// Whether a body sphere whose centre is `z` above the base is neither wholly above nor wholly below.
    bool is_level_with(double z, BodySphere which) const {
        return std::abs(height / 2 - z) <= height / 2 + t.path.radius(which) - epsilon;
    }
    bool contains(BodySphere which) const {
        return is_inside(horizontal(to_center(which))) && is_level_with(to_center(which).z, which);
    }
    /// Towards where the mover came from: out of the wall, or out of a cap.
    std::optional<DVec3> outward(BodySphere which) const {
        const DVec3 start = to_start(which);
        if (!is_inside(horizontal(start))) return direction_of(horizontal(start));
        return to_center(which).z <= start.z ? world_up : -world_up;
    }
    /// How far the foot must rise to clear the top.
    double lift() const { return height + t.path.radius() - to_center().z; }
    Outcome perch_on_top(double fraction, const DVec3& shift) const {
        return perch(fraction, shift, plane_through(vertical(t.path.center().z + shift.z - t.path.radius()), world_up));
    }

    Outcome step() const {
        const std::optional<DVec3> normal = outward(foot);
        if (!normal) return Outcome::collided;
        if (t.mover.step_up_height < lift()) {
            note_too_high(*normal, lift());
            return slide(t, *normal, foot, subject);
        }
        // Quirk: the normal was a world vector already, so a failed step onto a turned object slides the wrong way.
        return climb(t, subject.object->frame.rotate_out(*normal), subject);
    }

    Outcome probe() const {
        const std::optional<double> fraction = probe_fraction(lift());
        return fraction ? perch_on_top(*fraction, vertical(lift())) : refuse_to_settle();
    }

    Outcome land() const {
        const DVec3 back = -t.path.travel();
        if (std::abs(back.z) < epsilon) return refuse_to_settle();
        const double fraction = lift() / back.z;
        const bool came_through_wall = !is_inside(horizontal(to_center() + fraction * back));
        if (came_through_wall) return Outcome::ok;
        return affords(fraction) ? perch_on_top(fraction, fraction * back) : refuse_to_settle();
    }

    Outcome stop(BodySphere which) const {
        const std::optional<DVec3> normal = outward(which);
        if (!normal) return Outcome::collided;
        if (!t.flags.perfect_clip) {
            t.findings.record_normal(*normal);
            return Outcome::collided;
        }
        // Quirk: the path starts at the foot's centre, whichever sphere hit.
        const DVec3 start = t.path.accepted_center(foot);
        const DVec3 movement = t.path.travel(which) + t.path.accepted_center(which) - start;
        const std::optional<Impact> found = impact(which, *normal, movement);
        if (!found || found->time < 0 || found->time > 1) return Outcome::collided;

        t.findings.record_normal(found->normal);
        t.path.shift(start + found->time * movement - t.path.center(which));
        return Outcome::adjusted;
    }

    std::optional<Impact> impact(BodySphere which, const DVec3& normal, const DVec3& movement) const {
        const DVec3 start = to_start(foot);
        const auto from_axis_at = [&](double time) { return horizontal(start + time * movement); };
        const auto on_wall = [&](double time) { return Impact{time, from_axis_at(time)}; };
        const Approach wall(horizontal(start), horizontal(movement), resting_distance);

        const double start_z = to_start(which).z;
        const bool from_the_side = normal.z == 0;
        const bool diagonal = !is_level_with(start_z, which) && std::abs(start_z - to_center(which).z) > epsilon;
        if (from_the_side && !diagonal)
            return wall.has_root() ? std::optional(on_wall(wall.first_root())) : std::nullopt;

        if (std::abs(movement.z) < epsilon) return std::nullopt;
        const bool rising = movement.z > 0;
        const double cap_z = rising ? -t.path.radius(which) : height + t.path.radius(which);
        const double cap_time = (cap_z - start.z) / movement.z;
        if (!from_the_side) return Impact{cap_time, normal};
        if (squared(from_axis_at(cap_time)) < squared(resting_distance)) {
            return Impact{cap_time, rising ? -world_up : world_up};
        }
        if (wall.a < epsilon) return std::nullopt;
        return on_wall(wall.has_root() ? wall.first_root() : cap_time);
    }
};

}  // namespace

Outcome test_cylsphere(Transition& t, const Subject& subject, Solidity solidity) {
    const CylSphereShape shape(t, subject, subject.object->model->cylspheres()[subject.index]);
    return respond(shape, mode_of(t, solidity), solidity);
}

}  // namespace datscope::movement
