#include "libphysics/query/reach/route.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "libphysics/query/reach/explorer.hpp"
#include "libphysics/query/run_player.hpp"
#include "libphysics/query/walk.hpp"

namespace datscope {
namespace {

/// The chain goes from square to square. This walks straight wherever that ends at a later spot of it. Nothing if it
/// strays from the chain, as it may where that had nothing to spare.
std::optional<std::vector<Leg>> straightened(Walker& walker, const std::vector<Spot>& chain) {
    constexpr std::size_t longest_skip = 128;
    const double radius = walker.mover().foot.radius;
    std::vector<Leg> legs{chain.front().leg};
    MoverState state = chain.front().state;
    // That of the chain is taken as it comes. A short cut must be a clear walk, which has something to spare.
    const auto gets_to = [&](const Spot& spot, const std::optional<Leg>& short_cut) {
        const Leg leg = short_cut.value_or(spot.leg);
        const Arrival arrival = walker.go(state, leg);
        const double miss = glm::length(displacement(arrival.state.position, spot.state.position));
        const bool is_good = short_cut ? !arrival.was_airborne && !arrival.was_hindered && miss <= radius / 10
                                       : arrival.was_airborne == spot.was_airborne && miss <= radius;
        if (!arrival.stands() || !is_good) return false;
        legs.push_back(leg);
        state = arrival.state;
        return true;
    };
    for (std::size_t at = 0; at + 1 < chain.size();) {
        std::size_t skip = std::min(longest_skip, chain.size() - 1 - at);
        for (; skip > 0; skip = skip * 3 / 4) {
            const Spot& spot = chain[at + skip];
            if (gets_to(spot, Leg::to(walker.point_of(spot.state.position), radius / 80))) break;
        }
        if (skip == 0 && !gets_to(chain[at + 1], std::nullopt)) return std::nullopt;
        at += std::max<std::size_t>(skip, 1);
    }
    return legs;
}

class RouteMaker {
public:
    RouteMaker(CellLocator& cells, Resolver& resolver, const ReachQuery& query, const ReachAnswer& answer)
        : cells_(cells), resolver_(resolver), query_(query), answer_(answer) {}

    /// Nothing if the query does not arrive.
    Result<std::optional<Route>> make(Walker& walker, const std::vector<Leg>& legs, bool as_walk) const {
        Route route;
        RunQuery run = query_.run;
        run.explain = Explain::nothing;
        walker.record(&run.frames);
        MoverState state = answer_.start.state;
        for (const Leg& leg : legs) {
            const Position from = state.position;
            state = walker.go(state, leg).state;
            if (leg.is_jump()) route.jumps.push_back({from, state.position});
        }
        walker.record(nullptr);
        if (!as_walk) return checked(std::move(run), std::move(route));

        WalkQuery walk{run};
        walk.start.frame.rotation = {};
        for (const RunFrame& frame : run.frames)
            walk.offsets.push_back(narrow(wide(frame.controls.own) * (frame.seconds * run.mover.scale)));
        WalkQuery in_millimetres = walk;
        for (Vec3& offset : in_millimetres.offsets) offset = narrow(glm::round(wide(offset) * 1000.0) / 1000.0 + 0.0);
        const Result<std::optional<Route>> plain = checked(std::move(in_millimetres), route);
        return !plain || *plain ? plain : checked(std::move(walk), std::move(route));
    }

private:
    /// Empty if the mover is lost.
    Result<std::vector<Position>> path_of(WalkQuery walk) const {
        walk.explain = Explain::reasons;
        return run_walk(cells_.world(), resolver_, walk).map([](const WalkAnswer& walked) {
            std::vector<Position> path{walked.start.state.position};
            for (std::size_t i = 0; i < walked.steps.size(); ++i) {
                if (walked.steps[i].status == MoveStatus::ok)
                    std::ranges::copy(walked.explanations[i].path, std::back_inserter(path));
            }
            path.push_back(walked.end().position);
            return walked.loss || !walked.start.fits() ? std::vector<Position>() : path;
        });
    }

    Result<std::vector<Position>> path_of(const RunQuery& run) const {
        return run_frames(cells_.world(), resolver_, run).map([](const RunAnswer& ran) {
            std::vector<Position> path{ran.start.state.position};
            for (const FrameResult& frame : ran.frames) path.push_back(frame.state.position);
            return ran.is_lost() || !ran.start.fits() ? std::vector<Position>() : path;
        });
    }

    template <class Query>
    Result<std::optional<Route>> checked(Query query, Route route) const {
        Result<std::vector<Position>> path = path_of(query);
        if (path && cells_.world().population() != nullptr) {
            adopt_server_objects(cells_.world(), answer_.mover, *path, query);
            path = path_of(query);
        }
        if (!path) return failure(path.error());
        if (path->empty() || !is_at_goal(cells_, path->back(), answer_.goal, query_.within)) return std::nullopt;
        for (std::size_t i = 1; i < path->size(); ++i)
            route.length += glm::length(displacement((*path)[i - 1], (*path)[i]));
        route.path = std::move(*path);
        route.query = std::move(query);
        return route;
    }

    CellLocator& cells_;
    Resolver& resolver_;
    const ReachQuery& query_;
    const ReachAnswer& answer_;
};

}  // namespace

Result<Route> route_to(CellLocator& cells, Resolver& resolver, Walker& walker, const FloorGraph& graph, SpotId last,
                       const ReachQuery& query, const ReachAnswer& answer) {
    std::vector<Spot> chain;
    for (SpotId at = last; at != Spot::none; at = graph[at].parent) chain.push_back(graph[at]);
    std::ranges::reverse(chain);
    const bool is_walk = !query.run.airborne && std::ranges::none_of(chain, &Spot::was_airborne);
    const RouteMaker maker(cells, resolver, query, answer);

    // A walk has no speed, so one move can be as long as it likes.
    if (is_walk) walker.set_stride(landblock_size);
    const std::optional<std::vector<Leg>> straight = straightened(walker, chain);
    Result<std::optional<Route>> route = straight ? maker.make(walker, *straight, is_walk) : std::nullopt;
    walker.set_stride(Walker::stride_of(walker.mover()));

    std::vector<Leg> as_found;
    for (const Spot& spot : chain) as_found.push_back(spot.leg);
    if (route && !*route && is_walk) route = maker.make(walker, as_found, true);
    if (route && !*route) route = maker.make(walker, as_found, false);
    if (!route) return failure(route.error());
    if (*route) return std::move(**route);
    return failure(
        Cause::bad_input,
        "the goal was reached, but by a way that depends on the order in which the server's objects are met; "
        "try another --spacing");
}

}  // namespace datscope
