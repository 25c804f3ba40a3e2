// The few things that a search has a player do, each from one standstill to the next.
#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "datscope/physics/reach.hpp"

namespace datscope {

/// A walk towards a point, or a jump. Done again from the same state, it gives the same.
struct Leg {
    glm::vec2 aim{0};         ///< The point, in the Walker's landblock. Of a jump, its level velocity.
    float slack = HUGE_VALF;  ///< Metres from the point at which the walk ends. As it stands, the mover only falls.
    float upward = 0;         ///< Metres a second. Above 0 for a jump.

    static Leg to(const DVec3& point, double slack) { return {glm::vec2(point), static_cast<float>(slack)}; }
    static Leg jump(const DVec3& velocity, float upward) { return {glm::vec2(velocity), 0, upward}; }
    bool is_jump() const { return upward > 0; }
};

struct Arrival {
    enum class End : std::uint8_t {
        stands,
        lost,
        adrift,  ///< It hangs or slides for ever.
    };

    End end = End::stands;
    bool was_airborne = false;
    bool was_hindered = false;  ///< Something stopped it, or turned it aside.
    MoverState state;
    Position before_last_step;

    bool stands() const { return end == End::stands; }
};

/// For one thread. After a call of the resolver has failed, every leg ends adrift, so one check of `status` will do.
class Walker {
public:
    static constexpr double walk_seconds = 0.125;  ///< A power of two, so that a step is exactly a walk's offset too.
    static constexpr double flight_seconds = 1.0 / 30;

    /// `body` faces north. Points are in `landblock`.
    Walker(Resolver& resolver, const MovingBody& body, LandblockId landblock);

    const Mover& mover() const { return body_.mover; }
    DVec3 point_of(const Position& position) const {
        return wide(position.frame.origin) + block_offset(landblock_, position.cell.landblock());
    }
    /// Just under the foot's radius, so that a step of that length is one sub-step.
    static double stride_of(const Mover& mover) { return 0.9375 * mover.foot.radius; }
    /// The least jump of any character, at a walk, in that level direction.
    static Leg hop(const DVec3& way);

    /// Metres in one step. At first it is `stride_of` the mover.
    void set_stride(double stride) { stride_ = stride; }
    /// After so many more of the resolver's tests, every leg ends adrift until the next call.
    void allow_tests(std::uint64_t tests) { last_test_ = resolver_.tests_made() + tests; }
    bool is_spent() const { return resolver_.tests_made() > last_test_; }
    /// From now on each step is added to it. Null for nothing.
    void record(std::vector<RunFrame>* frames) { frames_ = frames; }

    Arrival go(const MoverState& from, const Leg& leg) { return come_to_rest(touch_down(from, leg)); }
    /// The two halves of `go`: until the mover is on walkable ground, and from then on.
    Arrival touch_down(const MoverState& from, const Leg& leg);
    Arrival come_to_rest(Arrival arrival);

    /// Walks straight at the point until a step gets less than half as far as it should.
    Blockage what_stops(MoverState from, const DVec3& point);

    std::uint64_t steps_taken() const { return steps_; }
    const Result<void>& status() const { return status_; }

private:
    void walk(const Leg& leg, Arrival& arrival);
    void step_by(const DVec3& offset, Arrival& arrival);
    /// With no key held, for as long as `goes_on`.
    void drift(Arrival& arrival, bool (*goes_on)(const MoverState&));
    void step(const RunFrame& frame, Arrival& arrival);

    Resolver& resolver_;
    MovingBody body_;
    LandblockId landblock_;
    double stride_;
    std::vector<RunFrame>* frames_ = nullptr;
    std::uint64_t steps_ = 0;
    std::uint64_t last_test_ = UINT64_MAX;
    Result<void> status_;
};

inline DVec3 level_way(const DVec3& from, const DVec3& to) {
    return {to.x - from.x, to.y - from.y, 0};
}

/// Of an arrival that is lost.
Loss loss_of(const World& world, const Mover& mover, const Arrival& arrival);
/// It was lost outdoors, where there is no landblock: no hole in what the DATs have.
bool is_end_of_dats(const Loss& loss);

/// A gap is closed by two things, and a room's own wall may have had the last word. This makes an object's reason the
/// decisive one. False if there is none.
bool blame_an_object(Explanation& explanation);

}  // namespace datscope
