#include "libphysics/query/reach/crew.hpp"

#include <algorithm>

#include "libphysics/query/run_player.hpp"

namespace datscope {

struct Crew::Member {
    Member(const World& world, const RunQuery& run, const PlaceAnswer& placed)
        : resolver(world),
          walker(resolver, {placed.mover, placed.start.state, run.friction, false, run.mover.scale},
                 placed.start.state.position.cell.landblock()) {
        QuerySetting setting(world, resolver);
        furnished = begin_run(setting, run).map([](const RunAnswer&) {});
        tests_before = resolver.tests_made();
    }

    Resolver resolver;
    Walker walker;
    Result<void> furnished;
    std::uint64_t tests_before = 0;  ///< Left out, since the number of members must not show.
};

Crew::Crew(const World& world, const RunQuery& run, const PlaceAnswer& placed, unsigned jobs)
    : world_(world), run_(run), placed_(placed), jobs_(jobs) {
    idle_.push_back(&hire());
}

Crew::~Crew() = default;

Walker& Crew::lead() {
    return members_.front()->walker;
}

Crew::Member& Crew::hire() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return *members_.emplace_back(std::make_unique<Member>(world_, run_, placed_));
    Member& member = *idle_.back();
    idle_.pop_back();
    return member;
}

void Crew::for_each(std::size_t count, std::size_t piece_size, const std::function<void(Walker&, std::size_t)>& work) {
    const std::size_t pieces = (count + piece_size - 1) / piece_size;
    run_in_order(pieces, pieces > 1 ? jobs_ : 1, [&](std::size_t piece) -> Delivery {
        Member& member = hire();
        for (std::size_t i = piece * piece_size; i < std::min(count, (piece + 1) * piece_size); ++i)
            work(member.walker, i);
        const std::scoped_lock lock(mutex_);
        idle_.push_back(&member);
        return [] {};
    });
}

std::uint64_t Crew::steps_taken() const {
    std::uint64_t steps = 0;
    for (const std::unique_ptr<Member>& member : members_) steps += member->walker.steps_taken();
    return steps;
}

std::uint64_t Crew::tests_made() const {
    std::uint64_t tests = 0;
    for (const std::unique_ptr<Member>& member : members_)
        tests += member->resolver.tests_made() - member->tests_before;
    return tests;
}

Result<void> Crew::status() const {
    for (const std::unique_ptr<Member>& member : members_) {
        if (!member->furnished) return member->furnished;
        if (!member->walker.status()) return member->walker.status();
    }
    return {};
}

}  // namespace datscope
