#include "libphysics/audit/spawns/spawn_trials.hpp"

#include <cmath>

#include "libphysics/query/nearby_surfaces.hpp"

namespace datscope {
namespace {

Mover spawn_body(const Spawn& spawn) {
    const Weenie& weenie = *spawn.weenie;
    const auto has = [&](std::uint32_t bit) { return (weenie.state & bit) != 0; };
    const MoverFlags flags{.edge_slide = has(physics_state::edge_slide),
                           .ethereal = has(physics_state::ethereal),
                           .gravity = has(physics_state::gravity)};
    Mover body =
        spawn.model->setup ? make_mover(*spawn.model->setup, flags, weenie.scale) : make_mover({}, 0, 0, flags);
    body.guid = spawn.row->guid;
    return body;
}

bool is_placed_untested(const Weenie& weenie) {
    return weenie.type == weenie_type::hook || weenie.type == weenie_type::storage ||
           weenie.type == weenie_type::corpse;
}

/// What would fall too can only hold up something that is above it.
bool can_hold_up(const Object& object, const Spawn& spawn) {
    constexpr float least_rise = 0.01F;
    return object.weenie == nullptr || (object.state & physics_state::gravity) == 0 ||
           object.frame.origin().z + least_rise < spawn.position->frame.origin.z;
}

}  // namespace

Result<SpawnTrial> SpawnTrials::place(const Spawn& spawn) {
    SpawnTrial trial{spawn_body(spawn), *spawn.position, spawn.position};
    if (is_placed_untested(*spawn.weenie)) return trial;

    resolver_.clear();
    resolver_.leave_out_population();
    Explainer explainer;
    resolver_.observe(&explainer);
    const Result<PlaceResult> placed = resolver_.place(trial.body, trial.start, Sliding::allowed);
    resolver_.observe(nullptr);
    if (!placed) return failure(placed.error());

    trial.rests_at = placed->fits() ? std::optional(placed->state.position) : std::nullopt;
    trial.stands = placed->fits() && placed->state.contact;
    trial.explanation = explainer.take();
    return trial;
}

std::optional<float> SpawnTrials::height_of_fall(const Spawn& spawn, const SpawnTrial& trial) {
    if (trial.stands) return std::nullopt;
    const Position& place = *trial.rests_at;

    // Its body first: that is quick, and finds a rim that the line under its origin misses.
    Mover probe = trial.body;
    probe.step_down_height = max_height;
    probe.flags.ethereal = false;
    resolver_.clear();
    for (const Object* object : cells_.objects_in(cells_.find(place.cell))) {
        if (!can_hold_up(*object, spawn)) resolver_.leave_out(key_of(*object));
    }
    const Result<PlaceResult> lowered = resolver_.place(probe, place);
    if (lowered && lowered->state.contact) return std::nullopt;

    // From the top of what it may be sunk into, such as a shelf.
    const Vec3& origin = place.frame.origin;
    const NearbySurfaces around =
        look_around(cells_, {place.cell, {{origin.x, origin.y, origin.z + max_height}}}, 0, spawn.row->guid);
    for (const Surface& surface : around.below) {
        if (surface.object != nullptr && !can_hold_up(*surface.object, spawn)) continue;
        const float height = origin.z - surface.point.z;
        return height > max_height ? std::optional(height) : std::nullopt;
    }
    return HUGE_VALF;
}

}  // namespace datscope
