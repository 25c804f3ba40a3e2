#include "libphysics/movement/responses.hpp"

#include "libphysics/movement/ground.hpp"

namespace datscope::movement {
namespace {

/// The last contact serves even if it is not valid.
DVec3 ground_normal(const Findings& findings) {
    return (findings.contact.valid ? findings.contact : findings.last_contact).normal();
}

Outcome deflect(Transition& t, const DVec3& shift, const DVec3& normal, const Subject& subject) {
    t.path.shift(shift);
    t.note(MoveRule::slid, {&subject, normal});
    return Outcome::slid;
}

/// Keeps only the travel along the line where obstacle and ground meet. Nothing if they are parallel.
std::optional<Outcome> slide_along_crease(Transition& t, const DVec3& normal, const DVec3& travel,
                                          const Subject& subject) {
    const DVec3 crease = glm::cross(normal, ground_normal(t.findings));
    if (squared(crease) < epsilon) return std::nullopt;

    const DVec3 kept = crease * (glm::dot(crease, travel) / squared(crease));
    if (squared(kept) >= epsilon) return deflect(t, kept - travel, normal, subject);
    t.note(MoveRule::slide_too_short, {&subject, normal, glm::length(kept), std::sqrt(epsilon)});
    return Outcome::collided;
}

Outcome slide_along_plane(Transition& t, const DVec3& normal, const DVec3& travel, const Subject& subject) {
    return deflect(t, -normal * glm::dot(normal, travel), normal, subject);
}

Outcome refuse_opposed(const Transition& t, const DVec3& normal, const Subject& subject) {
    t.note(MoveRule::slide_opposed, {&subject, normal});
    return Outcome::collided;
}

}  // namespace

Outcome slide(Transition& t, const DVec3& normal, BodySphere which, const Subject& subject) {
    if (normal == DVec3(0)) {
        t.path.shift((t.path.accepted_center(which) - t.path.center(which)) / 2.0);
        t.note(MoveRule::backed_off, {&subject});
        return Outcome::adjusted;
    }
    t.findings.record_normal(normal);
    const DVec3 travel = t.path.travel(which);
    if (const std::optional<Outcome> outcome = slide_along_crease(t, normal, travel, subject)) return *outcome;
    if (glm::dot(normal, ground_normal(t.findings)) >= 0) return slide_along_plane(t, normal, travel, subject);

    if (direction_of(travel)) t.findings.record_normal(-travel);
    return refuse_opposed(t, normal, subject);
}

Outcome slide_along_sphere(Transition& t, const DVec3& normal, const DVec3& from_center, const Subject& subject) {
    t.findings.record_normal(normal);
    const DVec3 travel = t.path.travel();
    if (const std::optional<Outcome> outcome = slide_along_crease(t, normal, travel, subject)) return *outcome;
    if (glm::dot(ground_normal(t.findings), from_center) < 0) return refuse_opposed(t, normal, subject);
    return slide_along_plane(t, normal, travel, subject);
}

Outcome climb(Transition& t, const DVec3& normal, const Subject& subject) {
    t.note(MoveRule::foot_struck, {&subject, normal});
    const double start_z = t.path.center().z;
    const double reach = step_up_reach(t).height;
    if (step_up(t, normal)) {
        t.note(MoveRule::stepped_up, {&subject, normal, t.path.center().z - start_z, reach});
        return Outcome::ok;
    }
    t.note(MoveRule::step_up_failed, {&subject, normal, std::nullopt, reach});
    t.findings.contact.drop();
    return slide(t, normal, foot, subject);
}

Outcome begin_landing(Transition& t, const DVec3& normal, const Subject& subject) {
    t.note(MoveRule::hit_in_flight, {&subject, normal});
    t.inquiry.landing = true;
    t.path.save();
    t.descent.obstacle_normal = normal;
    t.descent.budget.left = 1;
    t.descent.min_floor_z = landing_z;
    return Outcome::adjusted;
}

}  // namespace datscope::movement
