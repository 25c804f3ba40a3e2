#include "libphysics/query/walk.hpp"

#include <fmt/core.h>

#include "libphysics/query/loss.hpp"
#include "libphysics/query/setting.hpp"

namespace datscope {
namespace {

Result<void> take_steps(const QuerySetting& setting, const WalkQuery& query, WalkAnswer& answer) {
    Resolver& resolver = setting.resolver();
    Explainer explainer(query.explain == Explain::trace);
    resolver.observe(answer.explained ? &explainer : nullptr);
    std::size_t kept = 0;
    answer.steps.reserve(query.offsets.size());
    for (const Vec3& offset : query.offsets) {
        if (Result<void> affordable = setting.check_budget(); !affordable) return affordable;
        const Result<MoveResult> moved = resolver.move_by(answer.mover, answer.end(), offset);
        if (!moved) {
            return failure(moved.error().cause,
                           fmt::format("move {}: {}", answer.steps.size() + 1, moved.error().message));
        }
        answer.steps.push_back(moved->kept());
        if (answer.explained) kept += items_of(answer.explanations.emplace_back(explainer.take()));
        if (kept > WalkQuery::max_explained_items) {
            return failure(Cause::over_limit, fmt::format("the explanation has more than {} sub-steps and events; "
                                                          "explain a shorter walk",
                                                          WalkQuery::max_explained_items));
        }
        if (moved->status == MoveStatus::lost) break;
    }
    return {};
}

}  // namespace

Result<WalkAnswer> run_walk(const World& world, Resolver& resolver, const WalkQuery& query) {
    const Result<Mover> mover = resolve_mover(world, query.mover);
    if (!mover) return failure(mover.error());
    QuerySetting setting(world, resolver);
    Result<PlaceAnswer> placed = setting.begin(query, *mover, query.airborne);
    if (!placed) return failure(placed.error());
    WalkAnswer answer{std::move(*placed)};
    if (!answer.start.fits()) return answer;

    if (const Result<void> walked = take_steps(setting, query, answer); !walked) return failure(walked.error());
    const std::vector<MoveResult>& steps = answer.steps;
    if (answer.explained && !steps.empty() && steps.back().status == MoveStatus::lost) {
        const MoverState& before = steps.size() > 1 ? steps[steps.size() - 2].state : answer.start.state;
        answer.loss =
            trace_loss(world, *mover, before.position, answer.explanations.back().path, answer.end().position);
    }
    return answer;
}

}  // namespace datscope
