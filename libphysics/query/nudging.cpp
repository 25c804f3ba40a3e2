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

/// Of two in one move, the larger.
void keep_earlier(std::optional<AnswerDifference>& first, const std::optional<AnswerDifference>& found) {
    if (found && (!first || std::pair(found->moment, -found->metres) < std::pair(first->moment, -first->metres)))
        first = found;
}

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

bool is_steady(QueryRunner& runner, const BatchQuery& query, const Transcript& answer, unsigned count) {
    bool is_same = true;
    for_each_nudged(runner, query, count, 0, [&](const Transcript& nudged) {
        is_same = !compare_answers(answer, nudged).difference;
        return is_same;
    });
    return is_same;
}

std::optional<Tie> first_tie(QueryRunner& runner, const WalkQuery& query, const WalkAnswer& answer) {
    constexpr unsigned trials = 32;
    const AnswerKeys of_end = keys_of({AnswerKey::fits, AnswerKey::position, AnswerKey::on_walkable});
    const AnswerKeys of_normal = keys_of({AnswerKey::collision_normal});
    const Transcript steady = transcript_of(answer);
    std::optional<AnswerDifference> end;
    std::optional<AnswerDifference> normal;
    for_each_nudged(runner, query, trials, 0, [&](const Transcript& nudged) {
        keep_earlier(end, compare_answers(steady, nudged, of_end).difference);
        keep_earlier(normal, compare_answers(steady, nudged, of_normal).difference);
        return true;
    });
    if (end) return Tie{std::min(end->moment, answer.steps.size()), static_cast<float>(end->metres)};
    if (normal) return Tie{.move = normal->moment, .is_only_normal = true};
    return std::nullopt;
}

}  // namespace datscope
