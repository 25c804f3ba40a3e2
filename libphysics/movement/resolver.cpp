#include "datscope/physics/resolver.hpp"

#include <fmt/core.h>

#include "libphysics/movement/input_checks.hpp"
#include "libphysics/movement/move.hpp"
#include "libphysics/movement/placement.hpp"

namespace datscope {
namespace {

tl::unexpected<Problem> too_many_tests(const Position& start) {
    return failure(Cause::over_limit,
                   fmt::format("gave up after {} tests of shapes, starting in cell {}; try a shorter "
                               "move or a mover of ordinary size",
                               Resolver::max_tests, to_string(start.cell)));
}

}  // namespace

struct Resolver::State {
    template <class Ground>
    explicit State(const Ground& ground) : surroundings(ground) {}

    movement::Transition begin(const Mover& mover, const Position& start) {
        surroundings.trim();
        workspace.bsp.rounding.begin_transition();
        return {surroundings, workspace, observer, mover, start};
    }

    movement::Surroundings surroundings;
    movement::Workspace workspace;
    Observer* observer = nullptr;
};

Resolver::Resolver(const World& world) : state_(std::make_unique<State>(world)) {}
Resolver::Resolver(std::unique_ptr<State> state) : state_(std::move(state)) {}
Resolver::Resolver(Resolver&& other) noexcept = default;
Resolver& Resolver::operator=(Resolver&& other) noexcept = default;
Resolver::~Resolver() = default;

Resolver Resolver::on_level_ground(float height) {
    return Resolver(std::make_unique<State>(height));
}

Result<void> Resolver::add(const ServerObject& object) {
    movement::Surroundings& surroundings = state_->surroundings;
    if (surroundings.server_object_count() == max_server_objects) {
        return failure(Cause::over_limit, fmt::format("more than {} server objects", max_server_objects));
    }
    surroundings.trim();
    Result<void> added = movement::check_server_object(object).and_then([&] { return surroundings.add(object); });
    if (!added) added.error().message = fmt::format("object 0x{:08X}: {}", object.guid, added.error().message);
    state_->workspace.touched.reserve(surroundings.server_object_count());
    return added;
}

void Resolver::leave_out(const ObjectKey& object) {
    state_->surroundings.leave_out(object);
}

void Resolver::leave_out_population() {
    state_->surroundings.leave_out_population();
}

void Resolver::leave_out_listed_objects() {
    state_->surroundings.leave_out_listed_objects();
}

void Resolver::set_admission(std::function<Admission(std::uint32_t)> admit) {
    state_->surroundings.set_admission(std::move(admit));
}

void Resolver::clear() {
    state_->surroundings.clear();
}

std::uint64_t Resolver::tests_made() const {
    return state_->workspace.earlier_tests + state_->workspace.tests + state_->surroundings.registration_tests();
}

void Resolver::vary_rounding(std::uint32_t seed, std::size_t exact_transitions) {
    state_->workspace.bsp.rounding.set_seed(seed, exact_transitions);
}

void Resolver::observe(Observer* observer) {
    state_->observer = observer;
}

Result<std::optional<Position>> Resolver::locate(const Mover& mover, const Position& position) {
    if (const Result<void> sound = movement::check_placement(mover, position); !sound) return failure(sound.error());
    state_->surroundings.trim();
    return state_->surroundings.settle(position, Transform(position.frame).out(wide(mover.foot.center)));
}

Result<PlaceResult> Resolver::place(const Mover& mover, const Position& position, Sliding sliding) {
    const Result<std::optional<Position>> located = locate(mover, position);
    if (!located) return failure(located.error());
    if (!*located) return PlaceResult{Misfit::no_cell, {position}};

    movement::Transition transition = state_->begin(mover, **located);
    const PlaceResult result = movement::run_placement(transition, sliding);
    if (transition.out_of_tests()) return too_many_tests(position);
    return result;
}

Result<MoveResult> Resolver::move_to(const Mover& mover, const MoverState& from, const Position& to) {
    return move_with_takeoff(mover, from, to, {});
}

Result<MoveResult> Resolver::move_with_takeoff(const Mover& mover, const MoverState& from, const Position& to,
                                               const Vec3& takeoff) {
    if (const Result<void> sound = movement::check_move(mover, from, to, takeoff); !sound)
        return failure(sound.error());
    movement::Transition transition = state_->begin(mover, from.position);
    MoveResult result = movement::run_move(transition, from, to, takeoff);
    if (transition.out_of_tests()) return too_many_tests(from.position);
    return result;
}

Result<MoveResult> Resolver::move_by(const Mover& mover, const MoverState& from, const Vec3& offset) {
    Position to = from.position;
    to.frame.origin = narrow(wide(to.frame.origin) + wide(offset));
    return move_to(mover, from, to);
}

Result<MoveResult> Resolver::update(const Mover& mover, const MoverState& from, const Position& to) {
    if (movement::stays_put(mover, from, to)) return movement::refused_move(from, to);
    return move_to(mover, from, to);
}

Result<std::optional<Position>> nearby_fit(Resolver& resolver, const Mover& mover, const Position& position) {
    const Result<PlaceResult> slid = resolver.place(mover, position, Sliding::allowed);
    if (!slid) return failure(slid.error());
    if (!slid->fits()) return std::nullopt;

    // On a cell border the two ways of finding the cell disagree, so that even this position may need a nudge.
    constexpr float nudge = 0.01F;
    for (const Vec3& offset :
         {Vec3{}, Vec3{nudge, nudge, 0}, Vec3{-nudge, -nudge, 0}, Vec3{nudge, -nudge, 0}, Vec3{-nudge, nudge, 0}}) {
        Position nearby = slid->state.position;
        nearby.frame.origin = narrow(wide(nearby.frame.origin) + wide(offset));
        const Result<PlaceResult> placed = resolver.place(mover, nearby);
        if (!placed) return failure(placed.error());
        if (placed->fits()) return placed->state.position;
    }
    return std::nullopt;
}

Object make_server_object(const ServerObject& object) {
    return make_server_object(*object.model, object.position, object.scale, object.state, object.pose);
}

MoveResult MoveResult::kept() const {
    MoveResult copy = *this;
    if (!touched.empty())
        copy.touched_storage = std::make_shared<std::vector<std::uint32_t>>(touched.begin(), touched.end());
    copy.touched = copy.touched_storage ? std::span(*copy.touched_storage) : std::span<const std::uint32_t>();
    return copy;
}

std::string_view name_of(Misfit misfit) {
    constexpr std::array names{"no_cell", "in_wall", "no_room", "changed_cell", "drifted"};
    return names.at(static_cast<std::size_t>(misfit));
}

std::string_view describe(Misfit misfit) {
    switch (misfit) {
        case Misfit::no_cell: return "no cell holds it";
        case Misfit::in_wall: return "a room, a building or the terrain refuses it, and cannot push it out";
        case Misfit::no_room: return "it overlaps something solid";
        case Misfit::changed_cell:
            return "it comes to rest in another cell, which only a placement that may slide accepts";
        case Misfit::drifted: break;
    }
    return "it is pushed 0.05 or more east or north, which only a placement that may slide accepts";
}

std::string_view name_of(MoveStatus status) {
    constexpr std::array names{"ok", "refused", "lost"};
    return names.at(static_cast<std::size_t>(status));
}

}  // namespace datscope
