#include "libphysics/query/reach/reach_search.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libphysics/query/performer.hpp"
#include "libphysics/query/reach/closed_rooms.hpp"
#include "libphysics/query/reach/explorer.hpp"
#include "libphysics/query/reach/floor_patches.hpp"
#include "libphysics/query/reach/route.hpp"
#include "libphysics/query/standing.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

Result<void> check_metres(std::string_view name, double metres, double least, double most) {
    if (metres >= least && metres <= most) return {};
    return failure(Cause::bad_input,
                   fmt::format("{} is {:g} m; it runs from {:.3g} to {:.4g}", name, metres, least, most));
}

Result<void> check_reach(const ReachQuery& query, const Mover& mover) {
    if (!mover.flags.gravity || mover.flags.missile || mover.flags.viewer || mover.bounce.sledding) {
        return failure(Cause::bad_input,
                       "the search is for a mover that walks: it needs the flag gravity, and none of missile, viewer "
                       "and sledding");
    }
    if (query.jumper) {
        if (Result<void> sound = check_performance({*query.jumper}); !sound) return sound;
        if (!jump_speed(*query.jumper, 1))
            return failure(Cause::bad_input, "the client allows no jump with a burden of 200% or more");
    }
    if (query.goal && !std::isfinite(glm::length(wide(query.goal->frame.origin))))
        return failure(Cause::bad_input, "the goal is not finite");
    const double foot = mover.foot.radius;
    return check_metres("the radius", query.radius.value_or(1), 1, ReachQuery::max_radius)
        .and_then(
            [&] { return check_metres("the distance from the goal", query.within, 0.01, ReachQuery::max_within); })
        .and_then([&] {
            return check_metres("the spacing", query.spacing.value_or(foot), foot / 10,
                                SquareGrid::widest_in_radii * foot);
        });
}

/// Also chooses the radius, which depends on the goal.
Result<void> place_goal(CellLocator& cells, const QuerySetting& setting, const ReachQuery& query, ReachAnswer& answer) {
    answer.radius = query.radius.value_or(ReachQuery::default_radius);
    if (!query.goal) return {};
    const std::optional<Position> held = locate(cells, query.goal->cell, {query.goal->frame.origin});
    if (!held) {
        return failure(Cause::bad_input,
                       fmt::format("no cell holds the goal, which was given in {}. `datprobe at` shows "
                                   "what is there",
                                   to_string(query.goal->cell)));
    }
    constexpr double just_above = 0.5;  // Metres.
    const Result<std::optional<Position>> standing =
        standing_above(setting.resolver(), answer.mover, *held, just_above);
    if (!standing) return failure(standing.error());
    answer.goal = standing->value_or(*held);
    answer.stands_at_goal = standing->has_value();

    const CellRef cell = cells.find(held->cell);
    const bool is_in_dungeon = cell.room != nullptr && is_dungeon(*cell.block);
    if (query.radius || is_in_dungeon) return {};
    const DVec3 way = displacement(answer.start.state.position, answer.goal);
    answer.radius = std::min(std::ceil(std::hypot(way.x, way.y)) + ReachQuery::default_radius, ReachQuery::max_radius);
    return {};
}

/// The first of the group that has the goal, or failing that of one through which the outdoors would be reached.
std::optional<ClosedPortal> portal_before_goal(const ReachAnswer& answer) {
    const CellId cell = answer.goal.cell;
    if (cell.is_indoor() ? std::ranges::binary_search(answer.rooms, cell) : answer.is_outdoors) return std::nullopt;
    auto group = std::ranges::find_if(answer.unreached, [&](const UnreachedRooms& unreached) {
        return std::ranges::binary_search(unreached.rooms, cell);
    });
    if (group == answer.unreached.end())
        group = std::ranges::find_if(answer.unreached, &UnreachedRooms::leads_outdoors);
    if (group == answer.unreached.end() || group->portals.empty()) return std::nullopt;
    return group->portals.front();
}

void sum_up(CellLocator& cells, const FloorGraph& graph, Walker& walker, const ReachQuery& query, ReachAnswer& answer) {
    answer.area = graph.area();
    for (const auto& [cell, spots] : graph.by_cell()) {
        if (cell.is_indoor()) answer.rooms.push_back(cell);
        answer.is_outdoors |= !cell.is_indoor();
    }
    const bool is_complete = answer.ending == ReachEnding::complete;
    std::optional<FloorRegions> regions;
    if (is_complete && graph.size() > 0) {
        for (const FloorRegions::Drop& drop : regions.emplace(graph).drops()) answer.drops.push_back(drop.told);
        answer.unreached = unreached_rooms(cells, graph, answer.radius, walker);
    }
    if (answer.reaches_radius) {
        answer.trapped = false;
    } else if (is_complete && !answer.reaches_end_of_dats) {
        answer.trapped = graph.size() == 0 || is_trapped(cells, answer);
    }
    if (query.with_floor) answer.floor = floor_patches(graph, regions ? &*regions : nullptr);
}

}  // namespace

Result<ReachAnswer> search_reach(const World& world, Resolver& resolver, ReachQuery query) {
    query.run.frames.clear();
    query.run.heading = 0;
    query.run.velocity.reset();
    query.run.align_path = false;
    query.run.explain = Explain::reasons;
    QuerySetting setting(world, resolver);
    const Result<RunAnswer> begun = begin_run(setting, query.run);
    if (!begun) return failure(begun.error());
    if (const Result<void> sound = check_reach(query, begun->mover); !sound) return failure(sound.error());
    ReachAnswer answer{*begun};
    if (!answer.start.fits()) return answer;

    CellLocator cells(world);
    answer.spacing = query.spacing.value_or(Walker::stride_of(answer.mover));
    answer.fine_spacing = answer.spacing / 4;
    if (const Result<void> placed = place_goal(cells, setting, query, answer); !placed) return failure(placed.error());

    Crew crew(world, query.run, answer, query.work.jobs);
    Explorer explorer(cells, crew, query, answer);
    explorer.run();
    answer.steps = crew.steps_taken();
    const FloorGraph& graph = explorer.graph();
    sum_up(cells, graph, crew.lead(), query, answer);
    if (const std::optional<SpotId> arrival = explorer.arrival(); arrival && crew.status()) {
        Result<Route> route = route_to(cells, resolver, crew.lead(), graph, *arrival, query, answer);
        if (!route) return failure(route.error());
        answer.route = std::move(*route);
    } else if (query.goal && graph.size() > 0) {
        const DVec3 goal = graph.point_of(answer.goal);
        answer.goal_portal = portal_before_goal(answer);
        answer.miss = answer.goal_portal ? answer.goal_portal->blockage
                                         : crew.lead().what_stops(graph[graph.nearest_to(goal, 1).front()].state, goal);
    }
    return crew.status().map([&] { return std::move(answer); });
}

std::string_view name_of(ReachEnding ending) {
    constexpr std::array names{"complete", "goal", "budget", "spots"};
    return names.at(static_cast<std::size_t>(ending));
}

}  // namespace datscope
