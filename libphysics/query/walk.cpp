#include "libphysics/query/walk.hpp"

#include <fmt/core.h>

#include <set>

#include "libphysics/query/loss.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// What a whole query may cost. It is asked between the calls of the resolver, each of which has a limit of its own.
class QueryBudget {
public:
    explicit QueryBudget(const Resolver& resolver) : resolver_(resolver), before_(resolver.tests_made()) {}

    Result<void> check() const {
        if (resolver_.tests_made() - before_ <= PlaceQuery::max_tests) return {};
        return failure(
            Cause::over_limit,
            fmt::format(
                "gave up after {} tests of shapes in one query; ask for fewer or shorter moves, or fewer objects",
                PlaceQuery::max_tests));
    }

private:
    const Resolver& resolver_;
    std::uint64_t before_;
};

/// A message names the faulty item as the query's members do: "objects[2].model".
Result<void> furnish(const World& world, Resolver& resolver, const PlaceQuery& query, const QueryBudget& budget,
                     PlaceAnswer& answer) {
    resolver.clear();
    if (query.without.size() > PlaceQuery::max_left_out)
        return failure(Cause::over_limit, fmt::format("without: more than {} objects", PlaceQuery::max_left_out));
    for (const auto& [guid, id, position, scale, state, traits] : query.objects) {
        const Result<const Model*> model = find_model(world, id);
        if (!model)
            return failure(model.error().cause,
                           fmt::format("objects[{}].model: {}", answer.objects.size(), model.error().message));
        answer.objects.push_back({guid, *model, position, scale, state, traits});
        if (Result<void> added = resolver.add(answer.objects.back()).and_then([&] { return budget.check(); }); !added)
            return added;
    }
    for (std::size_t i = 0; i < query.without.size(); ++i) {
        // A key that matched nothing would quietly leave nothing out.
        const std::optional<ObjectKey> object = find_object(world, query.without[i]);
        if (!object)
            return failure(Cause::missing_record, fmt::format("without[{}]: the DATs place no such object", i));
        resolver.leave_out(*object);
    }
    resolver.set_admission([admitted = std::set(query.admitted.begin(), query.admitted.end()),
                            refused = std::set(query.refused.begin(), query.refused.end()),
                            other = query.other_houses](std::uint32_t house) {
        if (admitted.contains(house)) return Admission::admitted;
        return refused.contains(house) ? Admission::refused : other;
    });
    return {};
}

/// A landcell's id says only which landblock is meant.
bool has_cell(const World& world, CellId cell) {
    if (!cell.landblock().on_map()) return false;
    const std::shared_ptr<const LandblockStructure> block = world.structure(cell.landblock());
    if (cell.is_indoor()) return block->room(cell) != nullptr;
    return block->terrain && (cell.is_landcell() || cell.record() == cell.landblock().terrain_record());
}

Result<PlaceResult> start_walk(Resolver& resolver, const Mover& mover, const WalkQuery& query) {
    if (query.airborne) {
        return resolver.locate(mover, query.start).map([&](const std::optional<Position>& located) {
            return located ? PlaceResult{std::nullopt, {*located}} : PlaceResult{Misfit::no_cell, {query.start}};
        });
    }
    Result<PlaceResult> placed =
        resolver.place(mover, query.start, query.slide ? Sliding::allowed : Sliding::forbidden);
    if (placed) placed->state.sliding_normal.reset();
    return placed;
}

/// The room that really holds the start is tried first, because the client does not find it from every cell.
std::optional<Position> where_it_fits(const World& world, Resolver& resolver, const Mover& mover,
                                      const Position& start) {
    CellLocator cells(world);
    const std::optional<Position> held = locate(cells, start.cell, start.frame);
    if (held && held->cell != start.cell && (held->cell.is_indoor() || start.cell.is_indoor())) {
        if (const std::optional<Position> fit = nearby_fit(resolver, mover, *held).value_or(std::nullopt)) return fit;
    }
    return nearby_fit(resolver, mover, start).value_or(std::nullopt);
}

/// Stops the resolver from calling an observer that is about to go.
class Listening {
public:
    Listening(Resolver& resolver, Observer* observer) : resolver_(&resolver) { resolver.observe(observer); }
    ~Listening() { resolver_->observe(nullptr); }
    Listening(const Listening&) = delete;
    Listening& operator=(const Listening&) = delete;

private:
    Resolver* resolver_;
};

Result<void> take_steps(Resolver& resolver, const WalkQuery& query, const QueryBudget& budget, Explainer& explainer,
                        WalkAnswer& answer) {
    std::size_t kept = 0;
    answer.steps.reserve(query.offsets.size());
    for (const Vec3& offset : query.offsets) {
        if (Result<void> affordable = budget.check(); !affordable) return affordable;
        const Result<MoveResult> moved = resolver.move_by(answer.mover, answer.end(), offset);
        if (!moved) {
            return failure(moved.error().cause,
                           fmt::format("move {}: {}", answer.steps.size() + 1, moved.error().message));
        }
        answer.steps.push_back(moved->kept());
        if (answer.explained) {
            const Explanation& explanation = answer.explanations.emplace_back(explainer.take());
            kept += explanation.path.size() + explanation.reasons.size();
            for (const TracedSubStep& traced : explanation.trace) kept += traced.events.size();
        }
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

Result<const Model*> find_model(const World& world, RecordId id) {
    const Model* model = world.model(id);
    if (model == nullptr) {
        return failure(Cause::missing_record, fmt::format("there is no readable model {}", to_string(id)));
    }
    return model;
}

Result<Mover> resolve_mover(const World& world, const MoverQuery& mover) {
    if (!(mover.scale > 0)) {
        return failure(Cause::bad_input, fmt::format("the mover's scale is {}; it must be above 0", mover.scale));
    }
    Mover made = make_mover(mover.spheres, mover.step_up, mover.step_down, mover.flags, mover.scale);
    if (mover.setup && mover.spheres.empty()) {
        const Model* model = world.model(mover.setup);
        if (model == nullptr || !model->setup) {
            return failure(Cause::missing_record,
                           fmt::format("there is no readable Setup {} for the mover; name another, "
                                       "or give its spheres",
                                       to_string(mover.setup)));
        }
        made = make_mover(*model->setup, mover.flags, mover.scale);
    }
    made.flags = mover.flags;  // Whatever the Setup says of free heading.
    made.target = mover.target;
    return made;
}

Result<WalkAnswer> run_walk(const World& world, Resolver& resolver, const WalkQuery& query) {
    const Result<Mover> mover = resolve_mover(world, query.mover);
    if (!mover) return failure(mover.error());
    WalkAnswer answer;
    answer.mover = *mover;
    answer.explained = query.explain != Explain::nothing;
    const QueryBudget budget(resolver);
    if (const Result<void> furnished = furnish(world, resolver, query, budget, answer); !furnished)
        return failure(furnished.error());

    Explainer explainer(query.explain == Explain::trace);
    const Listening listening(resolver, answer.explained ? &explainer : nullptr);
    const Result<PlaceResult> start = start_walk(resolver, *mover, query);
    if (!start) return failure(start.error());
    if (start->misfit == Misfit::no_cell && !has_cell(world, query.start.cell)) {
        return failure(Cause::missing_record, fmt::format("there is no cell {}", to_string(query.start.cell)));
    }
    answer.start = *start;
    answer.start_explanation = explainer.take();

    if (start->fits()) {
        if (const Result<void> walked = take_steps(resolver, query, budget, explainer, answer); !walked)
            return failure(walked.error());
        if (answer.explained) answer.loss = trace_loss(world, answer);
    } else if (answer.explained) {
        resolver.observe(nullptr);
        answer.would_fit = where_it_fits(world, resolver, *mover, query.start);
    }
    return answer;
}

}  // namespace datscope
