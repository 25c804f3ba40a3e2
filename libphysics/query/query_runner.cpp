#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libphysics/query/nearby_surfaces.hpp"
#include "libphysics/query/walk.hpp"
#include "libphysics/world/cell_search.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// The cells of an answer need the objects of the landblocks around them, and those the structures around theirs.
constexpr int landblocks_drawn_on = 2;

/// `Answer::damage` of an answer that lies between those two corners.
std::vector<Problem> damage_around(const World& world, LandblockId south_west, LandblockId north_east) {
    std::vector<Problem> damage;
    const auto add = [&](DatKind dat, std::optional<RecordId> first, std::optional<RecordId> last) {
        world.problems().add_faults(dat, first, last, Answer::max_damage, damage);
    };
    const auto on_map = [](int line) { return std::clamp(line, 0, LandblockId::per_side - 1); };
    add(DatKind::cell, std::nullopt, std::nullopt);
    for (int x = on_map(south_west.x() - landblocks_drawn_on); x <= on_map(north_east.x() + landblocks_drawn_on); ++x) {
        add(DatKind::cell, LandblockId::at(x, on_map(south_west.y() - landblocks_drawn_on))->record(0),
            LandblockId::at(x, on_map(north_east.y() + landblocks_drawn_on))->terrain_record());
    }
    add(DatKind::portal, std::nullopt, RecordId(0xFFFFFFFF));
    return damage;
}

std::vector<Problem> damage_around(const World& world, LandblockId block) {
    return damage_around(world, block, block);
}

bool is_sound(const Sphere& sphere) {
    return std::isfinite(glm::length(wide(sphere.center))) && sphere.radius > 0 &&
           sphere.radius <= Resolver::max_body_size;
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

Result<GroundAnswer> QueryRunner::run(const GroundQuery& query) {
    state_->cells.release_if_large();
    GroundAnswer answer;
    const std::optional<OutdoorPoint> under = normalise_outdoors(query.landblock, query.position);
    if (!under) return answer;
    const CellRef cell = state_->cells.find(under->cell);
    if (const std::optional<Terrain::Ground> ground = cell.ground_at(under->point)) {
        const Terrain& terrain = *cell.block->terrain;
        answer = {{},
                  cell.id,
                  ground->height,
                  ground->plane,
                  terrain.water(cell.id),
                  terrain.water_depth(cell.id, under->point.x, under->point.y)};
    }
    answer.damage = damage_around(state_->world, under->cell.landblock());
    return answer;
}

Result<CellsAnswer> QueryRunner::run(const CellsQuery& query) {
    if (query.spheres.empty() || !std::ranges::all_of(query.spheres, is_sound)) {
        return failure(Cause::bad_input,
                       fmt::format("spheres: give at least one, each finite and with a radius above 0 and at most {}",
                                   Resolver::max_body_size));
    }
    state_->cells.release_if_large();
    if (!state_->cells.find(query.cell).is_present())
        return failure(Cause::missing_record, "cell: there is no cell " + to_string(query.cell));
    const LandblockId block = query.cell.landblock();
    search_by_spheres(state_->cells, query.cell, query.spheres, state_->found);
    const CellRef containing = containing_cell(state_->found, block, wide(query.spheres.front().center));
    return CellsAnswer{{damage_around(state_->world, block)},
                       containing.is_present() ? containing.id : CellId(),
                       state_->found.present_ids()};
}

Result<PlaceAnswer> QueryRunner::run(const PlaceQuery& query) {
    return run(WalkQuery{query}).map([](PlaceAnswer placement) { return placement; });
}

Result<WalkAnswer> QueryRunner::run(const WalkQuery& query) {
    Result<WalkAnswer> answer = run_walk(state_->world, state_->resolver, query);
    if (!answer) return answer;
    LandblockId least = answer->start.state.position.cell.landblock();
    LandblockId most = least;
    for (const MoveResult& step : answer->steps) {
        const LandblockId block = step.state.position.cell.landblock();
        least = LandblockId::at(std::min(least.x(), block.x()), std::min(least.y(), block.y())).value_or(least);
        most = LandblockId::at(std::max(most.x(), block.x()), std::max(most.y(), block.y())).value_or(most);
    }
    answer->damage = damage_around(state_->world, least, most);
    return answer;
}

Result<AtAnswer> QueryRunner::run(const AtQuery& query) {
    const Position& given = query.position;
    if (!std::isfinite(glm::length(wide(given.frame.origin))))
        return failure(Cause::bad_input, "position: it is not finite");
    if (query.radius && !(*query.radius >= 0 && *query.radius <= AtQuery::max_radius)) {
        return failure(Cause::bad_input, fmt::format("radius: it must be from 0 to {} metres", AtQuery::max_radius));
    }
    CellLocator& cells = state_->cells;
    cells.release_if_large();
    AtAnswer answer{{}, given, locate(cells, given.cell, given.frame)};
    const Result<Mover> player = resolve_mover(state_->world, {});
    if (cells.find(given.cell).is_present()) {
        const Result<std::optional<Position>> settled = state_->resolver.locate(player.value_or(Mover()), given);
        if (!settled) return failure(settled.error());
        if (*settled) answer.client_cell = (*settled)->cell;
    }
    if (answer.held && player) {
        Result<PlaceAnswer> placed =
            run(PlaceQuery{.start = *answer.held, .other_houses = Admission::admitted, .explain = Explain::reasons});
        if (!placed) return failure(placed.error());
        answer.player = std::move(*placed);
    }
    if (query.radius) answer.surroundings = look_around(cells, answer.position(), *query.radius);
    answer.damage = damage_around(state_->world, answer.position().cell.landblock());
    return answer;
}

Result<void> QueryRunner::aim(WalkQuery& walk, const Position& goal) {
    return run(walk).map(
        [&](const WalkAnswer& so_far) { walk.offsets.push_back(narrow(displacement(so_far.end().position, goal))); });
}

}  // namespace datscope
