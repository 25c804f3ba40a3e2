#include "libphysics/query/reach/explorer.hpp"

#include <algorithm>

#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/query/reach/closed_rooms.hpp"
#include "libphysics/query/reach/regions.hpp"
#include "libphysics/world/room_access.hpp"

namespace datscope {
namespace {

// In squares, between the places from which jumps are tried.
constexpr double squares_between_halts = 3;
constexpr double squares_between_high_jumps = 8;

// In spots of the fine spacing, of which about 80 cover a square metre.
constexpr std::size_t close_look_spots = 3000;
constexpr std::size_t pocket_look_spots = 6000;
/// The most spots of the usual spacing that a region may have, for every jump to be tried from each.
constexpr std::size_t pocket_spots = 400;
/// The same for a third look, at a quarter of the fine spacing.
constexpr std::size_t nook_spots = 40;

constexpr std::size_t trials_in_batch = 8192;

/// A body can lean over a rim into the next cell, and has not got to that cell's floor by doing so.
bool only_leans_from(const Room& room, const CellRef& cell, const Position& position, const Mover& mover) {
    const DVec3 feet = wide(position.frame.origin);
    const DVec3 foot = feet + wide(mover.foot.center) + block_offset(room.id.landblock(), cell.id.landblock());
    if (!room.shape->touches(room.frame.in(foot), mover.foot.radius)) return false;
    const auto is_underfoot = [&](double height) { return std::abs(feet.z - height) <= mover.step_up_height; };
    if (cell.room == nullptr) {
        const std::optional<Terrain::Ground> ground = cell.ground_at(position.frame.origin);
        return ground && !is_underfoot(ground->height);
    }
    return std::ranges::none_of(
               vertical_crossings(walls_of(*cell.room), feet),
               [&](const SurfacePoint& at) { return at.normal.z >= floor_z && is_underfoot(at.point.z); }) &&
           floor_area(*cell.room) > 0;
}

}  // namespace

bool is_at_goal(CellLocator& cells, const Position& position, const Position& goal, double within) {
    if (glm::length(displacement(position, goal)) > within) return false;
    // The rooms of a dungeon can overlap without being joined, and can lie under any landblock's terrain.
    const Room* room = cells.find(position.cell).room;
    const Room* other = cells.find(goal.cell).room;
    if (room == other) return true;
    if (room == nullptr || other == nullptr) return (room != nullptr ? room : other)->seen_outside;
    return std::ranges::count(room->visible_cells, goal.cell) > 0;
}

Explorer::Explorer(CellLocator& cells, Crew& crew, const ReachQuery& query, ReachAnswer& answer)
    : cells_(cells),
      crew_(crew),
      query_(query),
      answer_(answer),
      graph_(answer.start.state.position, answer.spacing, answer.mover),
      halt_grids_(square_sides.size(),
                  {graph_.grid().middle_of({}), squares_between_halts * answer.spacing, answer.mover}),
      open_floor_grid_(graph_.grid().middle_of({}), squares_between_high_jumps * answer.spacing, answer.mover) {
    if (query.jumper) menu_.emplace(graph_, *query.jumper);
}

void Explorer::run() {
    const Arrival first = crew_.lead().go(answer_.start.state, {});
    if (first.stands()) add({first.state, Spot::none, {}, first.was_airborne});
    if (first.end == Arrival::End::lost)
        answer_.holes.push_back(
            {answer_.start.state.position, 0, false, loss_of(cells_.world(), answer_.mover, first)});

    while (graph_.size() > 0 && !arrival_) {
        if (is_over() || !(walk_on() || look_at_shut_openings() || jump_at_halts() || look_at_dead_ends())) break;
        if (query_.work.progress) query_.work.progress(graph_.size() - frontier_.size(), graph_.size() + 1);
    }
    if (query_.work.progress) query_.work.progress(graph_.size(), graph_.size());
    if (arrival_) answer_.ending = ReachEnding::goal;
    if (answer_.ending == ReachEnding::complete) choose_hop();
}

bool Explorer::is_over() {
    // A step takes some hundreds, unless the geometry is far heavier than retail's.
    constexpr std::uint64_t tests_a_step = 2000;
    if (std::max(crew_.steps_taken(), crew_.tests_made() / tests_a_step) >= query_.budget)
        answer_.ending = ReachEnding::budget;
    if (graph_.size() >= ReachQuery::max_spots) answer_.ending = ReachEnding::spots;
    return answer_.ending != ReachEnding::complete || arrival_ || !crew_.status();
}

SpotId Explorer::add(const Spot& spot) {
    const Position& position = spot.state.position;
    CellId stands_in = position.cell;
    if (spot.parent != Spot::none && graph_[spot.parent].stands_in != stands_in) {
        const Room* behind = cells_.find(graph_[spot.parent].stands_in).room;
        if (behind != nullptr && only_leans_from(*behind, cells_.find(stands_in), position, answer_.mover))
            stands_in = behind->id;
    }
    const SpotId id = graph_.add(spot, stands_in);
    const DVec3 point = graph_.point_of(id);
    if (!is_in_bounds(spot.state.position)) {
        graph_.mark_at_bound(id);
        answer_.reaches_radius = true;
        return id;
    }
    // Heading for the goal finds a fair route long before the shortest.
    const double to_go = query_.goal ? 2 * glm::distance(point, graph_.point_of(answer_.goal)) : 0;
    frontier_.emplace(graph_[id].travelled + static_cast<float>(to_go), id);
    if (query_.goal && !arrival_) try_goal(id);
    return id;
}

void Explorer::try_goal(SpotId from) {
    constexpr double exactly = 0.005;  // Metres.
    const DVec3 goal = graph_.point_of(answer_.goal);
    if (glm::distance(graph_.point_of(from), goal) > query_.within + 4 * answer_.spacing) return;
    const Leg leg = Leg::to(goal, exactly);
    const Arrival last = crew_.lead().go(graph_[from].state, leg);
    if (last.stands() && is_at_goal(cells_, last.state.position, answer_.goal, query_.within)) {
        arrival_ = graph_.add_waypoint({last.state, from, leg, last.was_airborne});
    } else if (is_at_goal(cells_, graph_[from].state.position, answer_.goal, query_.within)) {
        arrival_ = from;
    }
}

std::vector<Arrival> Explorer::attempt(std::span<const LegTrial> trials) {
    constexpr std::size_t piece_size = 256;
    std::vector<Arrival> arrivals(trials.size());
    crew_.for_each(trials.size(), piece_size, [&](Walker& walker, std::size_t i) {
        Arrival& arrival = arrivals[i] = walker.touch_down(graph_[trials[i].from].state, trials[i].leg);
        // The slide after a landing costs as much as the flight, and only a new spot needs its end.
        if (arrival.was_airborne && !graph_.find(arrival.state.position)) arrival = walker.come_to_rest(arrival);
    });
    return arrivals;
}

void Explorer::attempt_and_take(std::span<const LegTrial> trials) {
    for (std::size_t done = 0; done < trials.size() && !is_over(); done += trials_in_batch) {
        const std::span<const LegTrial> batch = trials.subspan(done, std::min(trials_in_batch, trials.size() - done));
        const std::vector<Arrival> arrivals = attempt(batch);
        for (std::size_t i = 0; i < batch.size(); ++i) take(batch[i], arrivals[i]);
    }
}

std::optional<SpotId> Explorer::take(const LegTrial& trial, const Arrival& arrival) {
    if (arrival.end == Arrival::End::lost) take_loss(trial, arrival);
    if (!arrival.stands()) return std::nullopt;
    const std::optional<SpotId> known = graph_.find(arrival.state.position);
    const SpotId to = known ? *known : add({arrival.state, trial.from, trial.leg, arrival.was_airborne});
    graph_.link(trial.from, to);
    return to;
}

void Explorer::take_loss(const LegTrial& trial, const Arrival& arrival) {
    const Loss loss = loss_of(cells_.world(), answer_.mover, arrival);
    if (is_end_of_dats(loss)) {
        graph_.mark_at_bound(trial.from);
        answer_.reaches_end_of_dats = true;
        return;
    }
    const DVec3 aim(trial.leg.aim, 0);
    const DVec3 way = trial.leg.is_jump() ? aim : level_way(graph_.point_of(trial.from), aim);
    const Hole hole{graph_[trial.from].state.position, static_cast<float>(heading_of(way.x, way.y)),
                    trial.leg.is_jump(), loss};
    const auto [known, is_new] =
        hole_at_.try_emplace({loss.last_good.cell, loss.portal ? loss.portal_index : SIZE_MAX}, answer_.holes.size());
    if (is_new) answer_.holes.push_back(hole);
    if (answer_.holes[known->second].by_jump && !hole.by_jump) answer_.holes[known->second] = hole;
}

bool Explorer::walk_on() {
    // A large batch would spread the search where it ought to head for the goal.
    const std::size_t most = query_.goal ? trials_in_batch / 8 : trials_in_batch;
    std::vector<LegTrial> trials;
    for (; !frontier_.empty() && trials.size() < most; frontier_.pop()) {
        const SpotId id = frontier_.top().second;
        for (const glm::ivec2& side : square_sides)
            trials.push_back({id, leg_to_square(graph_.grid(), graph_.point_of(id), side)});
    }
    const std::vector<Arrival> arrivals = attempt(trials);
    for (std::size_t i = 0; i < trials.size(); ++i) {
        take(trials[i], arrivals[i]);
        const DVec3 left = level_way(graph_.point_of(arrivals[i].state.position), DVec3(trials[i].leg.aim, 0));
        if (!arrivals[i].stands() || glm::length(left) > answer_.spacing / 2)
            note_halt(trials[i].from, square_sides[i % square_sides.size()]);
    }
    return !trials.empty();
}

void Explorer::note_halt(SpotId at, const glm::ivec2& way) {
    SquareGrid& grid =
        halt_grids_[static_cast<std::size_t>(std::ranges::find(square_sides, way) - square_sides.begin())];
    const CellId cell = graph_[at].state.position.cell;
    if (grid.find(graph_.point_of(at), cell)) return;
    grid.add(graph_.point_of(at), cell, at);
    halts_.push_back({at, way});
}

/// The least jump tells a wall from a rim. Without a jumper it is all that is tried, and its landing is not taken in.
bool Explorer::jump_at_halts() {
    std::vector<LegTrial> hops, jumps;
    const std::span<const Halt> batch = std::span(halts_).last(std::min(halts_.size(), trials_in_batch));
    for (const Halt& halt : batch) hops.push_back({halt.at, Walker::hop(DVec3(halt.way, 0))});
    const std::vector<Arrival> arrivals = attempt(hops);
    for (std::size_t i = 0; i < hops.size(); ++i) {
        const auto [at, way] = batch[i];
        const Position& end = arrivals[i].state.position;
        if (!menu_) {
            if (arrivals[i].end == Arrival::End::lost) take_loss(hops[i], arrivals[i]);
            if (arrivals[i].stands() && !graph_.has_spot_around(end)) hops_.push_back({graph_[at].state.position, end});
            continue;
        }
        take(hops[i], arrivals[i]);
        const DVec3 went = graph_.point_of(end) - graph_.point_of(at);
        const bool is_rim = !arrivals[i].stands() || went.z < -answer_.mover.step_up_height ||
                            glm::dot(went, DVec3(way, 0)) > 2 * answer_.mover.foot.radius;
        menu_->add_climbs(at, way, jumps);
        if (is_rim) menu_->add_leaps(at, way, jumps);
    }
    halts_.resize(halts_.size() - hops.size());

    for (; menu_ && halts_.empty() && jumped_up_to_ < graph_.size(); ++jumped_up_to_) {
        const DVec3 point = graph_.point_of(jumped_up_to_);
        if (graph_[jumped_up_to_].is_waypoint || graph_[jumped_up_to_].is_at_bound || open_floor_grid_.find(point))
            continue;
        open_floor_grid_.add(point, {}, jumped_up_to_);
        menu_->add_high_jumps(jumped_up_to_, jumps);
    }
    attempt_and_take(jumps);
    return !hops.empty() || !jumps.empty();
}

bool Explorer::look_at_shut_openings() {
    std::vector<SpotId> sources;
    for (const ShutOpening& opening : shut_openings(cells_, graph_, answer_.radius)) {
        // Once for each, or every look that got a little nearer would call for another.
        if (openings_looked_at_
                .emplace(opening.from, opening.to, graph_.grid().square_of(opening.beyond).x,
                         graph_.grid().square_of(opening.beyond).y)
                .second)
            sources.push_back(opening.nearest);
    }
    return look_closely(std::move(sources), answer_.fine_spacing, close_look_spots);
}

bool Explorer::look_at_dead_ends() {
    constexpr int most_rounds = 8;  // Each goes through the whole graph.
    if (++dead_end_rounds_ > most_rounds) return false;
    const FloorRegions regions(graph_);
    std::vector<SpotId> entrances;
    for (const FloorRegions::Drop& drop : regions.drops()) entrances.push_back(drop.link.to);
    const bool is_enclosed = !answer_.reaches_radius && !answer_.reaches_end_of_dats;
    if (is_enclosed) entrances.push_back(0);

    std::vector<SpotId> in_pockets, nook_entrances, pocket_entrances, others;
    const std::vector<std::vector<SpotId>> members = regions.spots_with(entrances);
    for (std::size_t i = 0; i < entrances.size(); ++i) {
        const bool is_pocket = members[i].size() <= pocket_spots;
        (is_pocket ? pocket_entrances : others).push_back(entrances[i]);
        if (members[i].size() <= nook_spots) nook_entrances.push_back(entrances[i]);
        if (is_pocket) in_pockets.insert(in_pockets.end(), members[i].begin(), members[i].end());
    }
    if (query_.goal) {
        const std::vector<SpotId> nearest = graph_.nearest_to(graph_.point_of(answer_.goal), pocket_spots / 2);
        others.push_back(nearest.front());
        in_pockets.insert(in_pockets.end(), nearest.begin(), nearest.end());
    }
    const double fine = answer_.fine_spacing;
    const std::array tried{look_closely(std::move(pocket_entrances), fine, pocket_look_spots),
                           look_closely(std::move(nook_entrances), fine / 4, pocket_look_spots),
                           look_closely(std::move(others), fine, close_look_spots), try_all_jumps(in_pockets)};
    return std::ranges::count(tried, true) > 0;
}

bool Explorer::try_all_jumps(const std::vector<SpotId>& spots) {
    if (!menu_) return false;
    std::vector<LegTrial> trials;
    bool has_tried = false;
    for (const SpotId id : spots) {
        if (graph_[id].is_at_bound || !jumped_from_.insert(id).second) continue;
        has_tried = true;
        menu_->add_all(id, trials);
        if (trials.size() >= trials_in_batch) attempt_and_take(std::exchange(trials, {}));
    }
    attempt_and_take(trials);
    return has_tried;
}

bool Explorer::look_closely(std::vector<SpotId> sources, double spacing, std::size_t most_spots) {
    constexpr std::size_t floods_in_batch = 16;
    std::erase_if(sources,
                  [&](SpotId id) { return graph_[id].is_at_bound || !looked_at_.emplace(id, spacing).second; });
    const auto stay_in_bounds = [&](const MoverState& state) {
        return is_in_bounds(state.position) ? FloodVerdict::go_on : FloodVerdict::go_no_further;
    };
    for (std::size_t done = 0; done < sources.size() && !is_over(); done += floods_in_batch) {
        std::vector<std::vector<Spot>> floods(std::min(floods_in_batch, sources.size() - done));
        crew_.for_each(floods.size(), 1, [&](Walker& walker, std::size_t i) {
            floods[i] =
                flood_from(walker, std::array{graph_[sources[done + i]].state}, {spacing, most_spots, stay_in_bounds});
        });
        for (std::size_t i = 0; i < floods.size(); ++i) take_flood(sources[done + i], floods[i]);
    }
    return !sources.empty();
}

/// Each spot of the flood stands for one of the graph, and each of its moves for a link.
void Explorer::take_flood(SpotId source, const std::vector<Spot>& flood) {
    std::vector<SpotId> stands_for(flood.size(), source), copy_of(flood.size(), Spot::none);
    copy_of.front() = source;
    for (SpotId id = 1; id < flood.size(); ++id) {
        if (const std::optional<SpotId> known = graph_.find(flood[id].state.position)) {
            stands_for[id] = *known;
        } else {
            std::vector<SpotId> uncopied;
            for (SpotId at = id; copy_of[at] == Spot::none; at = flood[at].parent) uncopied.push_back(at);
            for (auto at = uncopied.rbegin(); at != uncopied.rend(); ++at) {
                Spot spot = flood[*at];
                spot.parent = copy_of[spot.parent];
                copy_of[*at] = *at == id ? add(spot) : graph_.add_waypoint(spot);
            }
            stands_for[id] = copy_of[id];
        }
        graph_.link(stands_for[flood[id].parent], stands_for[id]);
    }
}

void Explorer::choose_hop() {
    std::erase_if(hops_, [&](const Hop& hop) { return graph_.has_spot_around(hop.to) || !is_in_bounds(hop.to); });
    if (hops_.empty()) return;
    answer_.hop_beyond = std::ranges::max(hops_, {}, [&](const Hop& hop) {
        return query_.goal ? -glm::length(displacement(hop.to, answer_.goal))
                           : glm::length(displacement(hop.from, hop.to));
    });
}

bool Explorer::is_in_bounds(const Position& position) const {
    return position.cell.is_indoor() ||
           glm::length(level_way(graph_.point_of(0), graph_.point_of(position))) <= answer_.radius;
}

}  // namespace datscope
