#include "libphysics/audit/engine/cases/candidates.hpp"

#include "datscope/physics/player_speeds.hpp"
#include "libphysics/world/locate.hpp"

// No expression here throws the dice twice, since compilers differ in which operand they work out first.

namespace datscope {
namespace {

double heading_toward(const Position& from, const Position& to) {
    const DVec3 way = displacement(from, to);
    return heading_of(way.x, way.y);
}

}  // namespace

std::optional<Position> CandidateMaker::beside(const Position& target, double most_distance, double rise) {
    const DVec3 outward = way_of_heading(dice_.between(0, 360));
    const DVec3 point =
        wide(target.frame.origin) + outward * (most_distance * dice_.between(0.2, 1)) + DVec3(0, 0, rise);
    cells_.release_if_large();
    std::optional<Position> held = locate(cells_, target.cell, {narrow(point)});
    // A cut has the neighbours of its landblocks, and not theirs.
    if (!held || held->cell.landblock() != target.cell.landblock()) return std::nullopt;
    held->frame.origin = in_millimetres(wide(held->frame.origin));
    return held;
}

std::optional<Position> CandidateMaker::standing_beside(const Position& target, const MoverQuery& mover) {
    const std::optional<Position> start = beside(target, 2.2, dice_.between(-1, 0.7));
    if (!start) return std::nullopt;
    const QueryResult<PlaceAnswer> placed =
        runner_.run(PlaceQuery{.start = *start, .mover = mover, .other_houses = Admission::admitted});
    if (!placed || !placed->start.fits() || !placed->start.state.on_walkable) return std::nullopt;
    // A little above, so that the case does not hang on how an engine pushes a body out of the floor.
    const Position& stands = placed->start.state.position;
    return Position{stands.cell, {in_millimetres(wide(stands.frame.origin) + DVec3(0, 0, 0.02))}};
}

std::optional<WalkQuery> CandidateMaker::walk_at(const Position& target, const MoverQuery& mover) {
    const std::optional<Position> start = standing_beside(target, mover);
    if (!start) return std::nullopt;
    WalkQuery walk{{*start, mover}};
    double heading = heading_toward(*start, target) + dice_.between(-25, 25);
    const double stride = dice_.between(0.3, 0.9);
    for (std::size_t moves = 3 + dice_.below(4); moves > 0; --moves) {
        walk.offsets.push_back(in_millimetres(way_of_heading(heading) * stride));
        const double most_turn = dice_.chance(20) ? 90 : 8;
        heading += dice_.between(-most_turn, most_turn);
    }
    return walk;
}

std::optional<WalkQuery> CandidateMaker::flight_at(const Position& target, const MoverQuery& mover, double least_rise,
                                                   double most_rise) {
    const std::optional<Position> start = beside(target, dice_.chance(50) ? 0.6 : 2.5, 0);
    if (!start) return std::nullopt;
    const Vec3 raised = in_millimetres(wide(start->frame.origin) + DVec3(0, 0, dice_.between(least_rise, most_rise)));
    const std::optional<Position> aloft = locate(cells_, start->cell, {raised});
    if (!aloft) return std::nullopt;
    // It is not placed, so it must be seen to start in the open.
    const QueryResult<PlaceAnswer> placed = runner_.run(PlaceQuery{*aloft, mover});
    if (!placed || !placed->start.fits() || displacement(*aloft, placed->start.state.position).z > 0)
        return std::nullopt;
    const DVec3 way = displacement(*aloft, target) + DVec3(0, 0, dice_.between(-0.5, 0.2));
    const std::size_t moves = 2 + dice_.below(4);
    return WalkQuery{{*aloft, mover},
                     std::vector(moves, in_millimetres(way * (dice_.between(1.2, 2.5) / static_cast<double>(moves)))),
                     true};
}

MoverQuery CandidateMaker::any_body() {
    MoverQuery mover;
    if (dice_.chance(50)) {
        const float radius = in_millimetres(dice_.between(0.15, 0.9));
        mover = {.setup = {}, .spheres = {{{0, 0, radius}, radius}}};
        if (dice_.chance(50))
            mover.spheres.push_back({{0, 0, in_millimetres(radius + dice_.between(0.3, 1.2))}, radius});
        mover.step_up = in_millimetres(dice_.between(0.05, 0.9));
        mover.step_down = in_millimetres(dice_.between(0.1, 1.8));
    } else if (dice_.chance(40)) {
        mover.scale = in_millimetres(dice_.between(0.6, 1.5));
    }
    mover.flags.player = dice_.chance(50);
    mover.flags.edge_slide = dice_.chance(50);
    return mover;
}

std::optional<BatchQuery> CandidateMaker::of_other_body(const Position& target) {
    const std::size_t kind = dice_.below(20);
    if (kind < 7) return walk_at(target, any_body());
    if (kind < 13) return flight_at(target, dice_.chance(60) ? MoverQuery() : any_body(), -1.5, 2.5);
    if (kind < 16) {
        MoverQuery bolt{
            .setup = {}, .spheres = {{{}, in_millimetres(dice_.between(0.05, 0.4))}}, .flags = {.missile = true}};
        bolt.flags.perfect_clip = dice_.chance(30);
        return flight_at(target, bolt, -0.5, 2);
    }
    const std::optional<Position> place = beside(target, 0.8, dice_.between(-0.8, 0.5));
    if (!place) return std::nullopt;
    if (kind < 19) return PlaceQuery{.start = *place, .slide = dice_.chance(40)};
    if (place->cell.is_landcell() && dice_.chance(50)) return GroundQuery{place->cell.landblock(), place->frame.origin};
    return CellsQuery{place->cell, {{place->frame.origin, in_millimetres(dice_.between(0.2, 1.5))}}};
}

std::optional<BatchQuery> CandidateMaker::with_object(const Targets& targets, const Position& target) {
    using namespace physics_state;
    constexpr std::array states{0U,
                                0U,
                                report_collisions,
                                ethereal,
                                ethereal | is_static,
                                ethereal | ignore_collisions,
                                ignore_collisions,
                                is_static,
                                missile};
    const std::optional<Position> place = standing_beside(target, {});
    if (!place) return std::nullopt;
    const Model* model = dice_.chance(50) ? targets.pick_model(dice_) : nullptr;
    ObjectQuery object{0x80000001, model != nullptr ? model->id : player_setup_id, *place, 1, dice_.pick(states)};
    if (model != nullptr && model->has_physics_bsp) object.state |= has_physics_bsp;
    if (model == nullptr) object.traits = {.creature = true, .player = dice_.chance(40)};
    object.traits.pk = object.traits.player && dice_.chance(50);

    MoverQuery mover;
    mover.flags.pk = dice_.chance(30);
    std::optional<WalkQuery> walk = dice_.chance(75) ? walk_at(*place, mover) : flight_at(*place, mover, 0.5, 3);
    if (walk) walk->objects = {object};
    return walk;
}

std::optional<BatchQuery> CandidateMaker::in_time(const Position& target) {
    const std::optional<Position> start = standing_beside(target, {});
    if (!start) return std::nullopt;
    RunQuery run{{*start}, in_millimetres(heading_toward(*start, target) + dice_.between(-25, 25))};
    run.mover.flags.edge_slide = dice_.chance(70);
    Controls controls = controls_of({}, {.forward = 1, .walking = dice_.chance(50)});
    if (dice_.chance(20)) controls.turn = in_millimetres(dice_.between(-130, 130));
    constexpr std::array frame_seconds{0.04, 0.05, 0.0625, 0.1};
    const double seconds = dice_.pick(frame_seconds);
    run.frames.assign(1 + dice_.below(4), {seconds, controls});
    if (dice_.chance(75)) run.frames.back().jump = in_millimetres(dice_.between(2.6, 5));
    const auto more = static_cast<std::size_t>(dice_.between(0.4, 1) / seconds);
    run.frames.resize(run.frames.size() + more, {seconds, dice_.chance(50) ? controls : Controls()});
    return run;
}

std::optional<BatchQuery> CandidateMaker::make(const Targets& targets, Tier tier) {
    const Position target = targets.pick(dice_);
    switch (tier) {
        case Tier::player: return walk_at(target, {});
        case Tier::bodies: return of_other_body(target);
        case Tier::objects: return with_object(targets, target);
        case Tier::camera:
            return flight_at(target, {.setup = {}, .spheres = {make_camera().foot}, .flags = make_camera().flags}, -0.5,
                             2);
        case Tier::time: break;
    }
    return in_time(target);
}

}  // namespace datscope
