#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "libphysics/query/jump_search.hpp"
#include "libphysics/query/nearby_surfaces.hpp"
#include "libphysics/query/reach/reach_search.hpp"
#include "libphysics/query/run_player.hpp"
#include "libphysics/query/scripted_run.hpp"
#include "libphysics/query/walk.hpp"
#include "libphysics/world/cell_search.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// All that a query can reach: a box around its points, in metres from the map's corner.
class Reach {
public:
    /// Also takes in the whole of that landblock, since a cell that a query names is looked up wherever its point is.
    Reach& add(LandblockId block, const Vec3& point, double radius = 0) {
        const DVec3 corner = block_offset(LandblockId(), block);
        least_ = glm::min(glm::min(least_, corner), corner + wide(point) - radius);
        most_ = glm::max(glm::max(most_, corner), corner + wide(point) + radius);
        return *this;
    }

    std::vector<Problem> damage(const World& world) const {
        std::vector<Problem> found;
        const auto take = [&](DatKind dat, std::optional<RecordId> first, std::optional<RecordId> last) {
            world.problems().add_faults(dat, first, last, Answer::max_damage, found);
        };
        // A cell needs the objects of the landblocks around it, and those the structures around theirs.
        const auto line = [](double metres, int further) {
            return static_cast<int>(std::clamp(metres / landblock_size + further, 0.0, LandblockId::per_side - 1.0));
        };
        take(DatKind::cell, std::nullopt, std::nullopt);
        for (int x = line(least_.x, -2); x <= line(most_.x, 2); ++x) {
            take(DatKind::cell, LandblockId::at(x, line(least_.y, -2))->record(0),
                 LandblockId::at(x, line(most_.y, 2))->terrain_record());
        }
        take(DatKind::portal, std::nullopt, RecordId(0xFFFFFFFF));
        return found;
    }

private:
    DVec3 least_{LandblockId::per_side * landblock_size};
    DVec3 most_{0};
};

/// Metres that sliding, stepping and the search for a place that fits can add, with room to spare.
constexpr double stray = landcell_size;

/// `travel` is in metres, along the mover's way.
Reach reach_of(const World& world, const PlaceQuery& query, double travel) {
    const Mover mover = resolve_mover(world, query.mover).value_or(Mover());
    double radius = stray + travel;
    for (const Sphere& body : {mover.foot, mover.head.value_or(Sphere())})
        radius += glm::length(wide(body.center)) + body.radius;

    Reach reach = Reach().add(query.start.cell.landblock(), query.start.frame.origin, radius);
    for (const ObjectQuery& object : query.objects)
        reach.add(object.position.cell.landblock(), object.position.frame.origin);
    for (const ObjectKey& object : query.without) reach.add(object.home.landblock(), object.origin);
    return reach;
}

/// Metres from its start to the furthest that the body got.
double furthest_of(const RunAnswer& run) {
    double furthest = 0;
    for (const FrameResult& frame : run.frames)
        furthest = std::max(furthest, glm::length(displacement(run.start.state.position, frame.state.position)));
    // Within a frame it can go out and come back.
    return furthest + max_body_speed * MotionClock::most_owed / 2;
}

template <class T>
QueryResult<T> with_damage(const World& world, const Reach& reach, Result<T> answer) {
    if (!answer) return tl::unexpected(QueryProblem{answer.error(), {reach.damage(world)}});
    answer->damage = reach.damage(world);
    return std::move(*answer);
}

bool is_sound(const Sphere& sphere) {
    return std::isfinite(glm::length(wide(sphere.center))) && sphere.radius > 0 &&
           sphere.radius <= Resolver::max_body_size;
}

Result<GroundAnswer> ground_under(CellLocator& cells, const GroundQuery& query) {
    cells.release_if_large();
    const std::optional<OutdoorPoint> under = normalise_outdoors(query.landblock, query.position);
    const CellRef cell = under ? cells.find(under->cell) : CellRef();
    const std::optional<Terrain::Ground> ground = under ? cell.ground_at(under->point) : std::nullopt;
    if (!ground) return GroundAnswer();
    const Terrain& terrain = *cell.block->terrain;
    const float depth = terrain.water_depth(cell.id, under->point.x, under->point.y);
    return GroundAnswer{{}, cell.id, ground->height, ground->plane, terrain.water(cell.id), depth};
}

Result<CellsAnswer> cells_around(CellLocator& cells, CellList& found, const CellsQuery& query) {
    if (query.spheres.size() > CellsQuery::max_spheres)
        return failure(Cause::over_limit, fmt::format("spheres: more than {} spheres", CellsQuery::max_spheres));
    if (query.spheres.empty() || !std::ranges::all_of(query.spheres, is_sound)) {
        return failure(Cause::bad_input,
                       fmt::format("spheres: give at least one, each finite and with a radius above 0 and at most {}",
                                   Resolver::max_body_size));
    }
    cells.release_if_large();
    if (!cells.find(query.cell).is_present())
        return failure(Cause::missing_record, "cell: there is no cell " + to_string(query.cell));
    search_by_spheres(cells, query.cell, query.spheres, found);
    const CellRef containing = containing_cell(found, query.cell.landblock(), wide(query.spheres.front().center));
    return CellsAnswer{{}, containing.is_present() ? containing.id : CellId(), found.present_ids()};
}

/// The last thing that the placement rested the player on.
std::optional<Obstacle> support_of(const PlaceAnswer& traced) {
    std::optional<Obstacle> support;
    if (!traced.start.fits() || !traced.start.state.contact) return support;
    for (const TracedSubStep& substep : traced.start_explanation.trace) {
        for (const Event& event : substep.events) {
            if (event.rule == MoveRule::settled || event.rule == MoveRule::lifted_by_terrain) support = event.obstacle;
        }
    }
    return support;
}

std::optional<float> far_off_floor(CellLocator& cells, const Position& place, const std::optional<PlaceAnswer>& player,
                                   std::uint32_t own_guid) {
    const Vec3& point = place.frame.origin;
    float height = 0;
    const std::optional<Terrain::Ground> ground = cells.find(place.cell).ground_at(point);
    if (ground) height = point.z - static_cast<float>(ground->height);
    const bool stands = player && player->start.fits() && player->start.state.contact;
    if (!stands && (!ground || height > AtAnswer::max_floor_distance)) {
        // From a little above, so that a place just inside a floor has that floor.
        constexpr float allowance = 0.5F;
        const NearbySurfaces around =
            look_around(cells, {place.cell, {{point.x, point.y, point.z + allowance}}}, 0, own_guid);
        height = around.below.empty() ? HUGE_VALF : point.z - around.below.front().point.z;
    } else if (stands) {
        height = point.z - player->start.state.position.frame.origin.z;
    }
    return std::abs(height) > AtAnswer::max_floor_distance ? std::optional(height) : std::nullopt;
}

bool lacks_landblock(CellLocator& cells, const Position& given) {
    const LandblockId stated = given.cell.landblock();
    const std::optional<OutdoorPoint> under =
        given.cell.is_indoor() ? std::nullopt : normalise_outdoors(stated, given.frame.origin);
    return cells.structure(stated).is_empty() || (under && cells.structure(under->cell.landblock()).is_empty());
}

/// Empty unless that object of the server is in the place's landblock.
std::vector<ObjectKey> own_object(const World& world, const Position& place, std::uint32_t guid) {
    if (guid == 0 || world.population() == nullptr) return {};
    const std::optional<ObjectKey> object = find_server_object(world, place.cell.landblock(), guid);
    return object ? std::vector{*object} : std::vector<ObjectKey>();
}

Result<AtAnswer> look_at(QueryRunner& runner, CellLocator& cells, Resolver& resolver, const AtQuery& query) {
    const Position& given = query.position;
    if (!std::isfinite(glm::length(wide(given.frame.origin))))
        return failure(Cause::bad_input, "position: it is not finite");
    if (query.radius && !(*query.radius >= 0 && *query.radius <= AtQuery::max_radius)) {
        return failure(Cause::bad_input, fmt::format("radius: it must be from 0 to {} metres", AtQuery::max_radius));
    }
    cells.release_if_large();
    AtAnswer answer{{}, given, locate(cells, given.cell, given.frame)};
    const Result<Mover> player = resolve_mover(cells.world(), {});
    if (cells.find(given.cell).is_present()) {
        const Result<std::optional<Position>> settled = resolver.locate(player.value_or(Mover()), given);
        if (!settled) return failure(settled.error());
        if (*settled) answer.client_cell = (*settled)->cell;
    }
    if (answer.held && player) {
        QueryResult<PlaceAnswer> placed =
            runner.run(PlaceQuery{.start = *answer.held,
                                  .without = own_object(cells.world(), *answer.held, query.own_guid),
                                  .other_houses = Admission::admitted,
                                  .explain = query.radius ? Explain::trace : Explain::reasons});
        if (!placed) return failure(placed.error());
        answer.support = support_of(*placed);
        placed->start_explanation.trace.clear();
        answer.player = std::move(*placed);
    }
    if (answer.held) answer.off_floor = far_off_floor(cells, *answer.held, answer.player, query.own_guid);
    answer.landblock_is_absent = !answer.held && lacks_landblock(cells, given);
    if (query.radius) answer.surroundings = look_around(cells, answer.position(), *query.radius, query.own_guid);
    return answer;
}

}  // namespace

struct QueryRunner::State {
    const World& world;
    CellLocator cells{world};
    CellList found;
    Resolver resolver{world};
};

QueryRunner::QueryRunner(const World& world) : state_(new State{world}) {}
QueryRunner::QueryRunner(QueryRunner&& other) noexcept = default;
QueryRunner& QueryRunner::operator=(QueryRunner&& other) noexcept = default;
QueryRunner::~QueryRunner() = default;

QueryResult<GroundAnswer> QueryRunner::run(const GroundQuery& query) {
    return with_damage(state_->world, Reach().add(query.landblock, query.position), ground_under(state_->cells, query));
}

QueryResult<CellsAnswer> QueryRunner::run(const CellsQuery& query) {
    Reach reach = Reach().add(query.cell.landblock(), {});
    for (const Sphere& sphere : query.spheres) reach.add(query.cell.landblock(), sphere.center, sphere.radius);
    return with_damage(state_->world, reach, cells_around(state_->cells, state_->found, query));
}

QueryResult<PlaceAnswer> QueryRunner::run(const PlaceQuery& query) {
    return run(WalkQuery{query}).map([](PlaceAnswer placement) { return placement; });
}

QueryResult<WalkAnswer> QueryRunner::run(const WalkQuery& query) {
    double travel = 0;
    for (const Vec3& offset : query.offsets) travel += glm::length(wide(offset));
    return with_damage(state_->world, reach_of(state_->world, query, travel),
                       run_walk(state_->world, state_->resolver, query));
}

QueryResult<RunAnswer> QueryRunner::run(const RunQuery& query) {
    Result<RunAnswer> answer = run_frames(state_->world, state_->resolver, query);
    const Reach reach = reach_of(state_->world, query, answer ? furthest_of(*answer) : 0);
    return with_damage(state_->world, reach, std::move(answer));
}

QueryResult<ScriptAnswer> QueryRunner::run(const ScriptQuery& query) {
    Result<ScriptAnswer> answer = run_script(state_->world, state_->resolver, query);
    const Reach reach = reach_of(state_->world, query.run, answer ? furthest_of(*answer) : 0);
    return with_damage(state_->world, reach, std::move(answer));
}

QueryResult<JumpAnswer> QueryRunner::run(const JumpQuery& query) {
    return with_damage(state_->world, reach_of(state_->world, query.run, 2 * JumpQuery::max_distance),
                       search_jumps(state_->world, state_->resolver, query));
}

QueryResult<ReachAnswer> QueryRunner::run(const ReachQuery& query) {
    Result<ReachAnswer> answer = search_reach(state_->world, state_->resolver, query);
    const Reach reach = reach_of(state_->world, query.run, answer ? answer->radius : 0);
    return with_damage(state_->world, reach, std::move(answer));
}

QueryResult<AtAnswer> QueryRunner::run(const AtQuery& query) {
    const auto& [cell, frame] = query.position;
    const Reach reach = Reach().add(cell.landblock(), frame.origin, stray + query.radius.value_or(0));
    return with_damage(state_->world, reach, look_at(*this, state_->cells, state_->resolver, query));
}

void QueryRunner::vary_rounding(std::uint32_t seed, std::size_t exact_transitions) {
    state_->resolver.vary_rounding(seed, exact_transitions);
}

std::uint64_t QueryRunner::tests_made() const {
    return state_->resolver.tests_made();
}

QueryResult<void> QueryRunner::aim(WalkQuery& walk, const Position& goal) {
    return run(walk).map(
        [&](const WalkAnswer& so_far) { walk.offsets.push_back(narrow(displacement(so_far.end().position, goal))); });
}

}  // namespace datscope
