// One physics step (docs/model/motion.md 2 and 3).
#include <algorithm>
#include <cmath>

#include "libphysics/movement/input_checks.hpp"
#include "libphysics/movement/move.hpp"
#include "libphysics/movement/vectors.hpp"
#include "libphysics/movement/velocity.hpp"

namespace datscope {
namespace movement {
namespace {

/// Metres a second. A body that is slower stops, and one that rebounds this fast escapes friction.
constexpr double creeping_speed = 0.25;

double friction_of(const MovingBody& body, double speed_squared) {
    constexpr double cos_10_degrees = 0.98480775;
    if (!body.mover.bounce.sledding) return body.friction;
    if (speed_squared < squared(1.25)) return 1;
    const bool glides = speed_squared >= squared(2.5) && body.state.contact->plane.normal.z < cos_10_degrees;
    return glides ? 0.2 : body.friction;
}

/// What is left of the velocity after the speed limit and friction.
DVec3 worn_velocity(const MovingBody& body, double seconds) {
    DVec3 velocity = within_speed_limit(wide(body.state.velocity));
    const double speed_squared = squared(velocity);
    if (body.state.on_walkable && body.state.contact) {
        const DVec3 ground = wide(body.state.contact->plane.normal);
        const double rising = glm::dot(velocity, ground);
        if (rising < creeping_speed)
            velocity = (velocity - ground * rising) * std::pow(1 - friction_of(body, speed_squared), seconds);
    }
    // Quirk: in the air too, at the top of a standing jump.
    return speed_squared < squared(creeping_speed) + epsilon ? DVec3(0) : velocity;
}

Quat turned_clockwise(const Frame& frame, double degrees) {
    return degrees == 0 ? frame.rotation : compose(Transform(frame), {{}, turned_to_heading({}, degrees)}).rotation;
}

/// Pitched about x and then turned about z, with no roll.
Quat pointing_along(const DVec3& way) {
    const double half_pitch = std::atan2(way.z, glm::length(horizontal(way))) / 2;
    const Quat pitch{static_cast<float>(std::cos(half_pitch)), static_cast<float>(std::sin(half_pitch)), 0, 0};
    const DVec3 unit = glm::normalize(way);
    return compose(Transform({{}, turned_to_heading({}, heading_of(unit.x, unit.y))}), {{}, pitch}).rotation;
}

Quat facing(const MovingBody& body, const DVec3& way, const Quat& turned, const Vec3& velocity) {
    if (body.align_path) return pointing_along(way);
    const bool moves = std::max({std::abs(velocity.x), std::abs(velocity.y), std::abs(velocity.z)}) >= epsilon;
    return body.mover.bounce.sledding && moves ? turned_to_heading(turned, heading_of(velocity.x, velocity.y)) : turned;
}

bool is_hit(const MoveResult& move, bool was_on_walkable) {
    return move.hit_environment || move.hit_heeding_object || (move.state.on_walkable && !was_on_walkable);
}

}  // namespace
}  // namespace movement

void launch(MovingBody& body, const Vec3& velocity) {
    body.state.velocity = narrow(movement::within_speed_limit(wide(velocity)));
}

bool jump(MovingBody& body, const Controls& controls, float upward_speed) {
    if (!body.mover.flags.gravity || !body.state.on_walkable) return false;
    body.state.on_walkable = false;  // It keeps its contact, so a jump into a slope can start grounded.
    body.state.velocity = movement::takeoff_velocity(body.state.position.frame, controls.takeoff, upward_speed);
    return true;
}

Result<StepResult> take_step(Resolver& resolver, MovingBody& body, const Controls& controls, double seconds) {
    using namespace movement;
    if (const Result<void> sound = check_step(body, controls, seconds); !sound) return failure(sound.error());
    const Frame& frame = body.state.position.frame;
    const DVec3 acceleration = vertical(body.is_accelerated() ? -gravity_acceleration : 0);

    DVec3 way(0);
    if (body.state.on_walkable) way = Transform(frame).rotate_out(wide(controls.own)) * (seconds * body.scale);
    DVec3 velocity(0);
    if (body.state.velocity != Vec3()) {  // Quirk: so a body that is dropped hangs for one step.
        velocity = worn_velocity(body, seconds);
        way += velocity * seconds + acceleration * (squared(seconds) / 2);
    }
    MoverState from = body.state;
    from.velocity = narrow(velocity + acceleration * seconds);
    Position goal{from.position.cell,
                  {narrow(wide(frame.origin) + way), turned_clockwise(frame, controls.turn * seconds)}};

    StepResult step{.velocity = from.velocity};
    if (stays_put(body.mover, from, goal)) {
        body.state = from;
        body.state.position.frame.rotation = goal.frame.rotation;
        return step;
    }
    goal.frame.rotation = facing(body, displacement(from.position, goal), goal.frame.rotation, from.velocity);

    Mover mover = body.mover;
    mover.bounce.elasticity = std::clamp(mover.bounce.elasticity, 0.0F, max_elasticity);
    const Result<MoveResult> moved = resolver.move_with_takeoff(mover, from, goal, controls.takeoff);
    if (!moved) return failure(moved.error());
    step.move = *moved;
    step.first_hit = mover.flags.missile && moved->status == MoveStatus::ok && is_hit(*moved, from.on_walkable);
    if (step.first_hit) body.mover.flags.missile = body.align_path = false;
    body.state = moved->state;
    return step;
}

}  // namespace datscope
