#include "libphysics/movement/input_checks.hpp"

#include <fmt/core.h>

#include "libphysics/movement/substep.hpp"

namespace datscope::movement {
namespace {

/// Keeps the first fault. Building a message is left to a call of its own, since every move comes through here.
class Checker {
public:
    void vector(const char* name, const Vec3& v, double bound) {
        if (!is_within(v, bound)) fail_range(name, fmt::format("({}, {}, {})", v.x, v.y, v.z), bound);
    }
    void number(const char* name, float value, double bound) {
        if (!(std::abs(value) <= bound)) fail_range(name, fmt::format("{}", value), bound);
    }
    void positive(const char* name, float value) {
        number(name, value, Resolver::max_body_size);
        if (value <= 0) fail(Cause::bad_input, fmt::format("{} is {}; it must be above 0", name, value));
    }
    void radius(const char* name, float value) {
        positive(name, value);
        if (value < Resolver::min_radius) {
            fail(Cause::bad_input,
                 fmt::format("{} is {}; the least radius is {} m", name, value, Resolver::min_radius));
        }
    }
    void position(const char* name, const Position& position) {
        vector(name, position.frame.origin, Resolver::max_coordinate);
        const Quat& q = position.frame.rotation;
        const double norm = squared(q.w) + squared(wide({q.x, q.y, q.z}));
        if (!(norm >= 0.25 && norm <= 4)) {
            fail(Cause::bad_input, fmt::format("the rotation of {} is not a unit quaternion", name));
        }
    }
    void mover(const Mover& mover) {
        vector("the foot's centre", mover.foot.center, Resolver::max_body_size);
        radius("the foot's radius", mover.foot.radius);
        if (mover.head) {
            vector("the head's centre", mover.head->center, Resolver::max_body_size);
            radius("the head's radius", mover.head->radius);
        }
        number("the step-up height", mover.step_up_height, Resolver::max_body_size);
        number("the step-down height", mover.step_down_height, Resolver::max_body_size);
        number("the elasticity", mover.bounce.elasticity, Resolver::max_body_size);
    }
    void state(const MoverState& state) {
        constexpr double any_distance = 10 * Resolver::max_coordinate;
        position("the start", state.position);
        vector("the velocity", state.velocity, any_distance);
        if (state.sliding_normal) vector("the sliding normal", *state.sliding_normal, any_distance);
        if (state.contact) {
            vector("the contact's normal", state.contact->plane.normal, any_distance);
            number("the contact's plane constant", state.contact->plane.d, any_distance * Resolver::max_body_size);
        }
        if (state.stall < 0 || state.stall > wedged_stall) {
            fail(Cause::bad_input,
                 fmt::format("the stall count is {}; it runs from 0 to {}", state.stall, wedged_stall));
        }
    }
    void fail(Cause cause, std::string message) {
        if (result_) result_ = failure(cause, std::move(message));
    }

    Result<void> take() { return std::move(result_); }

private:
    void fail_range(const char* name, const std::string& value, double bound) {
        fail(Cause::bad_input, fmt::format("{} is {}; it must be finite and within {:.0f} of 0", name, value, bound));
    }

    Result<void> result_;
};

}  // namespace

Result<void> check_placement(const Mover& mover, const Position& position) {
    Checker check;
    check.mover(mover);
    check.position("the position", position);
    return check.take();
}

Result<void> check_move(const Mover& mover, const MoverState& from, const Position& to, const Vec3& takeoff) {
    Checker check;
    check.mover(mover);
    check.state(from);
    const double length = glm::length(displacement(from.position, to));
    const double longest = double{mover.foot.radius} * Resolver::max_substeps;
    if (length > longest) {
        check.fail(Cause::over_limit,
                   fmt::format("the move is too long: {:g} m, where the limit is {} times the foot's "
                               "radius, {:g} m",
                               length, Resolver::max_substeps, longest));
    }
    check.position("the end of the move", to);
    check.vector("the take-off", takeoff, Controls::max_rate);
    return check.take();
}

Result<void> check_step(const MovingBody& body, const Controls& controls, double seconds) {
    Checker check;
    check.state(body.state);
    check.positive("the scale", body.scale);
    check.vector("the body's own velocity", controls.own, Controls::max_rate);
    check.vector("the take-off", controls.takeoff, Controls::max_rate);
    check.number("the turn", controls.turn, Controls::max_rate);
    if (!(body.friction >= 0 && body.friction <= 1))
        check.fail(Cause::bad_input, fmt::format("the friction is {}; it runs from 0 to 1", body.friction));
    if (!(seconds >= 0 && seconds <= MotionClock::longest_step)) {
        check.fail(Cause::bad_input,
                   fmt::format("the step is {} s; it runs from 0 to {}", seconds, MotionClock::longest_step));
    }
    return check.take();
}

Result<void> check_server_object(const ServerObject& object) {
    Checker check;
    if (object.model == nullptr) return failure(Cause::missing_record, "it has no model");
    if (object.model->dropped) {
        check.fail(Cause::missing_record, fmt::format("the client makes no object of model {}: {}",
                                                      to_string(object.model->id), name_of(*object.model->dropped)));
    }
    check.position("its position", object.position);
    check.positive("its scale", object.scale);
    return check.take();
}

}  // namespace datscope::movement
