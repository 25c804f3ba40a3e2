#include "libphysics/audit/engine/tiers.hpp"

#include <algorithm>
#include <cmath>

#include "libphysics/audit/engine/encounter.hpp"
#include "libphysics/query/nudging.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

Position shifted(Position position, const Vec3& by) {
    position.frame.origin = narrow(wide(position.frame.origin) + wide(by));
    return position;
}

/// The player walks a square around it, and jumps, without meeting anything or changing its cell or its height.
bool is_open(QueryRunner& runner, const Position& start) {
    WalkQuery square{{.start = start, .explain = Explain::reasons}};
    square.offsets = {{1, 1, 0}, {-2, 0, 0}, {0, -2, 0}, {2, 0, 0}, {0, 2, 0}};
    const QueryResult<WalkAnswer> walk = runner.run(square);
    if (!walk || !walk->start.fits() || !walk->start.state.on_walkable || walk->start.state.contact->water)
        return false;
    const auto stays = [&](const MoveResult& step) {
        const Position& end = step.state.position;
        return end.cell == start.cell && std::abs(end.frame.origin.z - start.frame.origin.z) < 0.01F;
    };
    return std::ranges::all_of(walk->steps, stays) &&
           std::ranges::all_of(walk->explanations, [](const Explanation& why) { return why.reasons.empty(); });
}

std::vector<Position> middles_of_cells(QueryRunner& runner, const LandblockStructure& block, bool indoors) {
    std::vector<Position> middles;
    if (indoors) {
        for (const Room& room : block.rooms) middles.push_back(middle_of_floor(room));
        return middles;
    }
    for (int index = 0; block.terrain && index < CellId::landcells_per_block; ++index) {
        // Not at first the corner, where wrong ids and offsets are 0.
        const CellId cell = CellId::landcell(block.id, (index / 8 + 3) % 8, (index + 5) % 8);
        Vec3 point = narrow(landcell_middle(cell) + DVec3(3, -5, 0));  // Off both diagonals.
        point.z = static_cast<float>(runner.run(GroundQuery{block.id, point}).value_or(GroundAnswer()).height) + 0.005F;
        middles.push_back({cell, {point}});
    }
    return middles;
}

std::optional<Position> open_ground(const World& world, QueryRunner& runner, LandblockId block, bool indoors) {
    for (const int x : {0, -1, 1}) {
        for (const int y : {0, -1, 1}) {
            const std::optional<LandblockId> beside = LandblockId::at(block.x() + x, block.y() + y);
            if (!beside) continue;
            for (const Position& middle : middles_of_cells(runner, *world.structure(*beside), indoors)) {
                if (is_open(runner, middle)) return Position{middle.cell, {middle.frame.origin}};
            }
        }
    }
    return std::nullopt;
}

std::vector<BatchQuery> trivial_at(Tier tier, const Position& start) {
    const std::vector<Vec3> there_and_on{{0.3F, 0.1F, 0}, {-0.2F, 0.3F, 0}};
    const Position aloft = shifted(start, {0, 0, 0.25F});
    const MoverQuery ball{.setup = {}, .spheres = {{{0, 0, 0.3F}, 0.3F}}, .step_up = 0.2F, .step_down = 0.4F};
    const MoverQuery camera{.setup = {}, .spheres = {make_camera().foot}, .flags = make_camera().flags};
    const auto person = [&](std::uint32_t state) {
        return std::vector<ObjectQuery>{
            {0x80000001, player_setup_id, shifted(start, {1.3F, 0.1F, 0}), 1, state, {.creature = true}}};
    };
    switch (tier) {
        case Tier::player:
            return {WalkQuery{{start}, {{0.3F, 0, 0}}}, WalkQuery{{start}, there_and_on},
                    WalkQuery{{aloft}, {{-0.6F, -0.9F, 0}}}};
        case Tier::bodies:
            return {WalkQuery{{start, ball}, there_and_on}, WalkQuery{{aloft}, {{0.2F, 0, 0.1F}}, true},
                    PlaceQuery{aloft}};
        case Tier::objects:
            return {WalkQuery{{start, {}, person(0)}, {{-0.3F, 0, 0}}},
                    WalkQuery{{start, {}, person(0)}, {{0.45F, 0, 0}}},
                    WalkQuery{{start, {}, person(physics_state::ethereal)}, {{0.45F, 0, 0}}}};
        case Tier::camera:
            return {WalkQuery{{shifted(start, {0, 0, 1}), camera}, {{0.1F, 0.2F, 0.1F}}, true},
                    WalkQuery{{shifted(start, {0, 0, 1.2F}), camera}, {{-0.7F, 0.3F, -0.2F}}, true}};
        case Tier::time: break;
    }
    const RunFrame walking{0.05, {.own = {0, 2, 0}}};
    return {RunQuery{{start}, 0, false, {}, {}, default_friction, false, {walking, walking}},
            RunQuery{{start}, 90, false, {}, {}, default_friction, false, {walking, {0.05, {}, 2}, {0.05}, {0.05}}}};
}

}  // namespace

Tier tier_of(const BatchQuery& query) {
    const PlaceQuery* placed = placement_of(query);
    if (placed == nullptr) return Tier::bodies;
    if (std::holds_alternative<RunQuery>(query)) return Tier::time;
    if (placed->mover.flags.viewer) return Tier::camera;
    if (!placed->objects.empty() || !placed->without.empty() || !placed->admitted.empty() || !placed->refused.empty())
        return Tier::objects;
    const auto* walk = std::get_if<WalkQuery>(&query);
    const bool is_plain = walk != nullptr && !walk->airborne && !walk->slide && walk->start.frame.rotation == Quat() &&
                          walk->mover.target == 0;
    return is_plain && kind_of_mover(walk->mover) == MoverKind::player ? Tier::player : Tier::bodies;
}

std::vector<BatchQuery> trivial_queries(const World& world, QueryRunner& runner, Tier tier, LandblockId block) {
    // Outdoors, the commonest slip of all fails a camera that meets nothing, and that is no fault of an adapter.
    std::optional<Position> start = tier == Tier::camera ? std::nullopt : open_ground(world, runner, block, false);
    if (!start) start = open_ground(world, runner, block, true);
    if (!start) return {};
    std::vector<BatchQuery> queries = trivial_at(tier, *start);
    std::erase_if(queries, [&](const BatchQuery& query) {
        constexpr unsigned trials = 16;
        const QueryResult<Transcript> answer = transcribe(runner, query);
        return !answer || answer->moments.size() != move_count(query) + 1 || !is_steady(runner, query, *answer, trials);
    });
    return queries;
}

std::string_view name_of(Tier tier) {
    constexpr std::array names{"player", "bodies", "objects", "camera", "time"};
    return names.at(static_cast<std::size_t>(tier));
}

}  // namespace datscope
