// One of an object's spheres against the mover (docs/model/movement.md 5.4).
#include "libphysics/movement/round_shape.hpp"

namespace datscope::movement {
namespace {

struct SphereShape : RoundShape {
    using RoundShape::RoundShape;

    bool contains(BodySphere which) const { return is_inside(to_center(which)); }
    /// Towards where the mover came from.
    std::optional<DVec3> outward(BodySphere which) const { return direction_of(to_start(which)); }

    Outcome step() const {
        const double lift = resting_distance - to_center().z;
        if (t.mover.step_up_height >= lift) return climb(t, to_start(), subject);

        note_too_high(to_start(), lift);
        const std::optional<DVec3> normal = outward(foot);
        return normal ? slide_along_sphere(t, *normal, to_center(), subject) : Outcome::collided;
    }

    Outcome probe() const {
        const double rest_height_squared = squared(resting_distance) - squared(horizontal(to_center()));
        if (rest_height_squared < 0) return refuse_to_settle();
        const double lift = std::sqrt(rest_height_squared) - to_center().z;
        const std::optional<double> fraction = probe_fraction(lift);
        if (!fraction) return refuse_to_settle();

        const DVec3 normal = (to_center() + vertical(lift)) / resting_distance;
        if (normal.z <= t.descent.min_floor_z) return Outcome::ok;
        return perch(*fraction, vertical(lift), plane_through(origin + radius * normal, normal));
    }

    Outcome land() const {
        const DVec3 back = -t.path.travel();
        const Approach exit(to_center(), back, resting_distance);
        if (!exit.has_root()) return refuse_to_settle();
        // Quirk: the root is compared with 1 before it has been divided by a.
        const double spread = std::sqrt(exit.discriminant);
        const double fraction = (exit.b + spread > 1 ? exit.b - spread : exit.b + spread) / exit.a;
        if (!affords(fraction)) return refuse_to_settle();

        const DVec3 normal = (to_center() + fraction * back) / resting_distance;
        if (normal.z <= t.descent.min_floor_z) return Outcome::ok;
        // Quirk: the plane goes through the foot as it is before the shift.
        return perch(fraction, fraction * back, plane_through(t.path.center() - t.path.radius() * normal, normal));
    }

    Outcome stop(BodySphere which) const {
        if (!t.flags.perfect_clip) {
            if (outward(which)) t.findings.record_normal(to_start(which));
            return Outcome::collided;
        }
        const DVec3 travel = t.path.travel(which);
        const Approach entry(to_start(which), travel, resting_distance);
        if (entry.c < epsilon || !entry.has_root()) return Outcome::collided;
        const double time = entry.first_root();
        if (time < epsilon || time > 1) return Outcome::collided;

        const DVec3 back = (time - 1) * travel;
        t.findings.record_normal(to_center(which) + back);
        t.path.shift(back);
        return Outcome::adjusted;
    }
};

}  // namespace

Outcome test_sphere(Transition& t, const Subject& subject, Solidity solidity, bool of_creature) {
    const Mode mode = mode_of(t, solidity);
    // Nobody stands on a creature's spheres. Its cylspheres have no such exception.
    if (of_creature && (mode == Mode::probe || mode == Mode::landing)) return Outcome::ok;
    const Sphere& sphere = subject.object->model->spheres()[subject.index];
    return respond(SphereShape(t, subject, sphere.center, sphere.radius), mode, solidity);
}

}  // namespace datscope::movement
