#include "libphysics/query/nudging.hpp"

#include <algorithm>
#include <random>

#include "datscope/physics/ties.hpp"

namespace datscope {
namespace {

class Nudger {
public:
    Nudger(std::uint32_t seed, std::size_t exact_moments) : random_(seed), exact_moments_(exact_moments) {}

    void operator()(GroundQuery& query) { shift(query.position, 1); }
    void operator()(CellsQuery& query) {
        for (Sphere& sphere : query.spheres) shift(sphere.center, 1);
    }
    void operator()(PlaceQuery& query) {
        shift(query.start.frame.origin, 1);
        // This moves the step heights, which no change of place does.
        query.mover.scale *= 1 + next() / 2;
        query.explain = Explain::nothing;
    }
    void operator()(WalkQuery& query) {
        if (exact_moments_ == 0) (*this)(static_cast<PlaceQuery&>(query));
        query.explain = Explain::nothing;
        const std::span nudged =
            std::span(query.offsets).subspan(std::clamp<std::size_t>(exact_moments_, 1, query.offsets.size() + 1) - 1);
        // They add up, and a program's own errors do so far more slowly.
        const float share = std::min(2 / static_cast<float>(nudged.size() + 1), 0.25F);
        for (Vec3& offset : nudged) {
            if (offset != Vec3()) shift(offset, share);
        }
    }
    void operator()(RunQuery& query) {
        const float scale = query.mover.scale;
        (*this)(static_cast<PlaceQuery&>(query));
        for (RunFrame& frame : query.frames)
            frame.controls.own = narrow(wide(frame.controls.own) * (double{scale} / query.mover.scale));
    }

private:
    static constexpr float most = 0.0001F;  // Metres.

    float next() { return most * (static_cast<float>(random_() % 2001) / 1000 - 1); }
    void shift(Vec3& point, float share) {
        for (float* coordinate : {&point.x, &point.y, &point.z}) *coordinate += share * next();
    }

    std::minstd_rand random_;
    std::size_t exact_moments_;
};

}  // namespace

void for_each_nudged(QueryRunner& runner, const BatchQuery& query, unsigned count, std::size_t exact_moments,
                     const std::function<bool(const Transcript&)>& take) {
    const std::uint64_t last_test = runner.tests_made() + PlaceQuery::max_tests / 10;
    for (unsigned trial = 1; trial <= count && runner.tests_made() < last_test; ++trial) {
        BatchQuery nudged = query;
        std::visit(Nudger(trial * 2654435761U, exact_moments), nudged);
        const auto* walk = std::get_if<WalkQuery>(&query);
        runner.vary_rounding(trial,
                             walk == nullptr || exact_moments == 0 ? 0 : exact_moments - (walk->airborne ? 1 : 0));
        const QueryResult<Transcript> answer = transcribe(runner, nudged);
        runner.vary_rounding(0);
        if (answer && !take(*answer)) return;
    }
}

std::optional<AnswerDifference> first_unsteady(QueryRunner& runner, const BatchQuery& query, const Transcript& answer,
                                               unsigned count, const AnswerKeys& keys) {
    std::optional<AnswerDifference> first;
    for_each_nudged(runner, query, count, 0, [&](const Transcript& nudged) {
        const std::optional<AnswerDifference> found = compare_answers(answer, nudged, keys).difference;
        if (found && (!first || std::pair(found->moment, -found->metres) < std::pair(first->moment, -first->metres)))
            first = found;
        return true;
    });
    return first;
}

std::optional<Tie> first_tie(QueryRunner& runner, const WalkQuery& query, const WalkAnswer& answer) {
    constexpr unsigned trials = 32;
    AnswerKeys keys;
    for (const AnswerKey key :
         {AnswerKey::fits, AnswerKey::position, AnswerKey::on_walkable, AnswerKey::collision_normal})
        keys.set(static_cast<std::size_t>(key));
    const std::optional<AnswerDifference> found = first_unsteady(runner, query, transcript_of(answer), trials, keys);
    if (!found) return std::nullopt;
    return Tie{std::min(found->moment, answer.steps.size()), static_cast<float>(found->metres)};
}

}  // namespace datscope
