// Motion in time: how the retail client turns elapsed time, held keys and velocity into moves (docs/model/motion.md).
//
//     MovingBody body{player, placed->state};
//     MotionClock clock;
//     for (const double seconds : clock.frame(0.04)) take_step(resolver, body, {.own = {0, 4, 0}}, seconds);
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "datscope/physics/resolver.hpp"

namespace datscope {

inline constexpr double gravity_acceleration = 9.8;  ///< Metres a second, each second.
inline constexpr double max_body_speed = 50;         ///< Metres a second. A longer velocity is shortened.
inline constexpr float max_elasticity = 0.1F;        ///< A step treats a greater one as this.
inline constexpr float default_friction = 0.95F;

/// Cuts the frames that a client draws into its physics steps.
class MotionClock {
public:
    /// Seconds. The client has no allowance; without one, rounding would decide whether a frame of 1/30 s is a step.
    static constexpr double shortest_step = 1.0 / 30 - 1e-6;
    static constexpr double longest_step = 0.2;
    static constexpr double most_owed = 2;  ///< More than this is lost.

    /// The seconds of each step of one frame.
    class Steps {
    public:
        const double* begin() const { return seconds_.data(); }
        const double* end() const { return seconds_.data() + count_; }
        std::size_t size() const { return count_; }

    private:
        friend MotionClock;
        std::array<double, 11> seconds_{};
        std::size_t count_ = 0;
    };

    /// `seconds` is finite and not negative.
    Steps frame(double seconds);

private:
    double waited_ = 0;
    double owed_ = 0;
};

/// What the keys ask of a body. Velocities are in metres a second, with x to its right and y ahead.
struct Controls {
    static constexpr double max_rate = 10'000;  ///< For the size of each number.

    Vec3 own;        ///< Walking, which works only on walkable ground and is no part of the body's velocity.
    Vec3 takeoff;    ///< Becomes its velocity when it leaves the ground. z is ignored.
    float turn = 0;  ///< Degrees a second, clockwise.

    friend bool operator==(const Controls&, const Controls&) = default;
};

/// A mover and all that one step leaves for the next. A missile's first hit changes its flags.
struct MovingBody {
    Mover mover;
    MoverState state;
    float friction = default_friction;  ///< The share of its speed that a second on walkable ground takes: 0 to 1.
    bool align_path = false;            ///< It points along its flight.
    float scale = 1;                    ///< Multiplies `Controls::own`. The mover's lengths have it already.

    bool is_accelerated() const { return mover.flags.gravity && (!state.on_walkable || mover.bounce.sledding); }
};

/// Replaces the velocity, which is in world axes, and changes nothing else.
void launch(MovingBody& body, const Vec3& velocity);

/// Leaves the ground at that many metres a second upward. False, with nothing changed, unless the body has `gravity`
/// and is on walkable ground.
bool jump(MovingBody& body, const Controls& controls, float upward_speed);

struct StepResult {
    std::optional<MoveResult> move;  ///< Nothing if the body had nowhere to go.
    Vec3 velocity;                   ///< With which the move began.
    bool first_hit = false;          ///< The body was a missile, and is one no longer.

    bool is_lost() const { return move && move->status == MoveStatus::lost; }
};

/// One physics step, of at most `MotionClock::longest_step` seconds. It allocates no more than a transition does. A
/// failure leaves the body as it was, and a body that is lost can take no further step.
Result<StepResult> take_step(Resolver& resolver, MovingBody& body, const Controls& controls, double seconds);

}  // namespace datscope
