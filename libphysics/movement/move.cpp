#include "libphysics/movement/move.hpp"

#include <algorithm>
#include <glm/vec4.hpp>

#include "libphysics/movement/insert.hpp"
#include "libphysics/movement/substep.hpp"
#include "libphysics/movement/velocity.hpp"

namespace datscope::movement {
namespace {

glm::dvec4 components(const Quat& q) {
    return {q.w, q.x, q.y, q.z};
}

Quat unit_rotation(const glm::dvec4& q) {
    const glm::vec4 unit(q / glm::length(q));
    return {unit[0], unit[1], unit[2], unit[3]};
}

/// Along the shorter arc. Not glm::slerp, which changes to linear weights at another angle than the client does.
Quat interpolate(const Quat& start, const Quat& end, double share) {
    const glm::dvec4 from = components(start);
    const glm::dvec4 to = glm::dot(from, components(end)) < 0 ? -components(end) : components(end);
    const double cosine = glm::dot(from, to);
    if (1 - cosine > epsilon) {
        const double angle = std::acos(cosine);
        const double from_weight = std::sin((1 - share) * angle) / std::sin(angle);
        const double to_weight = std::sin(share * angle) / std::sin(angle);
        if (std::min(from_weight, to_weight) >= 0 && std::max(from_weight, to_weight) <= 1) {
            return unit_rotation(from_weight * from + to_weight * to);
        }
    }
    return unit_rotation((1 - share) * from + share * to);
}

/// A move cut into pieces no longer than the foot's radius: equal ones, or for the camera full ones and a remainder.
struct SubStepPlan {
    SubStepPlan(const DVec3& whole, double radius, bool viewer) {
        const double length = glm::length(whole);
        if (length <= (viewer ? epsilon : 0)) return;
        // The client has the quotient as a float, so a length of exactly two radii is two sub-steps and not three.
        const double radii = static_cast<float>(static_cast<float>(length) / radius);
        count = static_cast<std::uint32_t>(viewer ? std::floor(radii) + 1 : std::max(std::ceil(radii), 1.0));
        each = whole / (viewer ? radii : count);
        last = viewer ? whole * ((length - radius * (count - 1)) / length) : each;
    }

    std::uint32_t count = 0;
    DVec3 each{0};
    DVec3 last{0};
};

void carry_in(Transition& t, const MoverState& from) {
    t.flags.path_clipped = t.flags.path_clipped || t.flags.missile;
    t.began_indoors = from.position.cell.is_indoor();
    t.velocity = from.velocity;
    t.findings.stall = from.stall;
    if (from.sliding_normal) t.findings.sliding_normal = direction_or_zero(horizontal(wide(*from.sliding_normal)));
    if (!from.contact) return;

    t.findings.last_contact = {*from.contact, true};
    const bool jumping = glm::dot(wide(from.velocity), wide(from.contact->plane.normal)) > epsilon;
    if (jumping) return;
    t.findings.contact = t.findings.last_contact;
    t.footing = {true, from.on_walkable};
}

void report_substep(const Transition& t, const SubStepPlan& plan, std::uint32_t number, const DVec3& offset,
                    std::optional<Outcome> outcome) {
    if (t.observer == nullptr) return;
    t.observer->on_substep(
        {number, plan.count, narrow(offset), outcome, t.path.accepted().position(), t.findings.contact.valid});
}

/// False if the move fails, which it does only when nothing is left of its first sub-step.
bool take_substeps(Transition& t, const Position& from, const Position& to) {
    const SubStepPlan plan(displacement(from, to), t.path.radius(), t.flags.viewer);
    const Quat end_rotation = unit_rotation(components(to.frame.rotation));
    const bool turns = from.frame.rotation != to.frame.rotation;
    if (t.flags.free_rotate || plan.count == 0) {
        t.path.turn_accepted(end_rotation);
        t.path.go_back();
    }
    for (std::uint32_t number = 1; number <= plan.count && !t.out_of_tests(); ++number) {
        // Ground lost in one sub-step is not made up in the next.
        const DVec3 offset = steer(t, number == plan.count ? plan.last : plan.each);
        if (!t.flags.viewer && is_negligible(offset)) {
            t.note(MoveRule::nothing_left);
            report_substep(t, plan, number, offset, std::nullopt);
            return number > 1;
        }
        if (!t.flags.free_rotate) {
            const double share = static_cast<double>(number) / plan.count;
            t.path.turn_trial(turns ? interpolate(from.frame.rotation, to.frame.rotation, share) : end_rotation);
        }
        t.findings.sliding_normal.reset();
        t.findings.contact.drop();
        t.path.shift(offset);

        const Outcome outcome = insert(t, 3);
        conclude_substep(t, outcome);
        report_substep(t, plan, number, offset, outcome);
        if (t.findings.stall != 0 || (t.flags.path_clipped && t.findings.collision_normal)) break;
    }
    return true;
}

Vec3 velocity_after(const Transition& t, bool stayed_on_walkable) {
    const Bounce& bounce = t.mover.bounce;
    if (t.findings.stall > 1) return {};
    if (!t.findings.collision_normal || (stayed_on_walkable && !bounce.sledding)) return t.velocity;
    if (bounce.inelastic) return {};

    const DVec3 normal = wide(*t.findings.collision_normal);
    const double into = std::min(glm::dot(wide(t.velocity), normal), 0.0);
    return narrow(wide(t.velocity) - (1 + bounce.elasticity) * into * normal);
}

/// Off the map there is no landcell to name, so the position stays as it is.
Position where_lost(const Position& position) {
    if (position.cell.is_indoor()) return position;
    const std::optional<OutdoorPoint> outside = normalise_outdoors(position.cell.landblock(), position.frame.origin);
    return outside ? Position{outside->cell, {outside->point, position.frame.rotation}} : position;
}

}  // namespace

MoveResult refused_move(const MoverState& from, const Position& to) {
    MoveResult result{MoveStatus::refused, from};
    result.state.position.frame.rotation = to.frame.rotation;
    return result;
}

bool stays_put(const Mover& mover, const MoverState& from, const Position& to) {
    return !mover.has_spheres || is_within(narrow(displacement(from.position, to)), epsilon);
}

MoveResult run_move(Transition& t, const MoverState& from, const Position& to, const Vec3& takeoff) {
    carry_in(t, from);
    if (!t.path.accepted().has_cell() || !take_substeps(t, from.position, to)) return refused_move(from, to);
    if (!t.path.accepted().has_cell()) {
        MoveResult result{MoveStatus::lost, from};
        result.state.position = where_lost(t.path.accepted().position());
        return result;
    }

    const Findings& findings = t.findings;
    MoverState state = kept_state(t);
    state.stall = findings.stall == 0 || findings.stall == wedged_stall ? 0 : std::max(findings.stall, from.stall);
    const bool has_takeoff = std::max(std::abs(takeoff.x), std::abs(takeoff.y)) >= epsilon;
    if (has_takeoff && t.flags.gravity && from.on_walkable && !state.on_walkable)
        t.velocity =
            takeoff_velocity(state.position.frame, takeoff, 0);  // Before the bounce, so it is this that bounces.
    state.velocity = velocity_after(t, from.on_walkable && state.on_walkable);
    return {.status = MoveStatus::ok,
            .state = state,
            .collision_normal = findings.collision_normal,
            .touched = t.work.touched,
            .last_blocker = findings.last_blocker,
            .hit_environment = findings.hit_environment,
            .hit_heeding_object = findings.hit_heeding_object};
}

}  // namespace datscope::movement
