#include "libphysics/query/setting.hpp"

#include <fmt/core.h>

#include <set>

#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// A landcell's id says only which landblock is meant.
bool has_cell(const World& world, CellId cell) {
    if (!cell.landblock().on_map()) return false;
    const std::shared_ptr<const LandblockStructure> block = world.structure(cell.landblock());
    if (cell.is_indoor()) return block->room(cell) != nullptr;
    return block->terrain && (cell.is_landcell() || cell.record() == cell.landblock().terrain_record());
}

Result<PlaceResult> start_state(Resolver& resolver, const Mover& mover, const PlaceQuery& query, bool airborne) {
    if (airborne) {
        return resolver.locate(mover, query.start).map([&](const std::optional<Position>& located) {
            return located ? PlaceResult{std::nullopt, {*located}} : PlaceResult{Misfit::no_cell, {query.start}};
        });
    }
    Result<PlaceResult> placed =
        resolver.place(mover, query.start, query.slide ? Sliding::allowed : Sliding::forbidden);
    if (placed) placed->state.sliding_normal.reset();
    return placed;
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

/// A message names the faulty item as the query's members do: "objects[2].model".
Result<void> QuerySetting::furnish(const PlaceQuery& query, PlaceAnswer& answer) {
    resolver_.clear();
    if (query.without.size() > PlaceQuery::max_left_out)
        return failure(Cause::over_limit, fmt::format("without: more than {} objects", PlaceQuery::max_left_out));
    for (const auto& [guid, id, position, scale, state, traits, request, spawn_command] : query.objects) {
        const Result<const Model*> model = find_model(world_, id);
        if (!model)
            return failure(model.error().cause,
                           fmt::format("objects[{}].model: {}", answer.objects.size(), model.error().message));
        const RestPose* pose = request == PoseRequest() ? nullptr : &world_.rest_pose(**model, request);
        answer.objects.push_back({guid, *model, position, scale, state, traits, false, pose});
        if (spawn_command) {
            answer.objects.back().spawn_pose =
                &world_.rest_pose(**model, {request.motion_table, *spawn_command, request.placement});
        }
        if (Result<void> added = resolver_.add(answer.objects.back()).and_then([&] { return check_budget(); }); !added)
            return added;
    }
    for (std::size_t i = 0; i < query.without.size(); ++i) {
        // A key that matched nothing would quietly leave nothing out.
        const std::optional<ObjectKey> object = find_object(world_, query.without[i]);
        if (!object) {
            const char* maker = query.without[i].kind == ObjectKind::server ? "the server spawns" : "the DATs place";
            return failure(Cause::missing_record, fmt::format("without[{}]: {} no such object", i, maker));
        }
        resolver_.leave_out(*object);
    }
    resolver_.set_admission([admitted = std::set(query.admitted.begin(), query.admitted.end()),
                             refused = std::set(query.refused.begin(), query.refused.end()),
                             other = query.other_houses](std::uint32_t house) {
        if (admitted.contains(house)) return Admission::admitted;
        return refused.contains(house) ? Admission::refused : other;
    });
    return {};
}

Result<PlaceAnswer> QuerySetting::begin(const PlaceQuery& query, const Mover& mover, bool airborne) {
    PlaceAnswer answer{.mover = mover, .explained = query.explain != Explain::nothing};
    if (const Result<void> furnished = furnish(query, answer); !furnished) return failure(furnished.error());

    Explainer explainer(query.explain == Explain::trace);
    resolver_.observe(answer.explained ? &explainer : nullptr);
    const Result<PlaceResult> start = start_state(resolver_, mover, query, airborne);
    resolver_.observe(nullptr);
    if (!start) return failure(start.error());
    if (start->misfit == Misfit::no_cell && !has_cell(world_, query.start.cell))
        return failure(Cause::missing_record, fmt::format("there is no cell {}", to_string(query.start.cell)));
    answer.start = *start;
    answer.start_explanation = explainer.take();
    if (!start->fits() && answer.explained) answer.would_fit = where_it_fits(mover, query.start);
    return answer;
}

/// The room that really holds the start is tried first, because the client does not find it from every cell.
std::optional<Position> QuerySetting::where_it_fits(const Mover& mover, const Position& start) const {
    CellLocator cells(world_);
    const std::optional<Position> held = locate(cells, start.cell, start.frame);
    if (held && held->cell != start.cell && (held->cell.is_indoor() || start.cell.is_indoor())) {
        if (const std::optional<Position> fit = nearby_fit(resolver_, mover, *held).value_or(std::nullopt)) return fit;
    }
    return nearby_fit(resolver_, mover, start).value_or(std::nullopt);
}

Result<void> QuerySetting::check_budget() const {
    if (resolver_.tests_made() - tests_before_ <= PlaceQuery::max_tests) return {};
    return failure(
        Cause::over_limit,
        fmt::format("gave up after {} tests of shapes in one query; ask for fewer or shorter moves, or fewer objects",
                    PlaceQuery::max_tests));
}

std::size_t items_of(const Explanation& explanation) {
    std::size_t items = explanation.path.size() + explanation.reasons.size();
    for (const TracedSubStep& traced : explanation.trace) items += traced.events.size();
    return items;
}

}  // namespace datscope
