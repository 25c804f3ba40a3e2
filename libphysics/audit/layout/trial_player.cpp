#include "libphysics/audit/layout/trial_player.hpp"

namespace datscope {
namespace {

Mover admitted_everywhere(Mover player) {
    player.flags.bypasses_restrictions = true;
    return player;
}

}  // namespace

TrialPlayer::TrialPlayer(const World& world, Mover player, LandblockId block)
    : resolver(world), walker(resolver, {admitted_everywhere(player)}, block) {}

std::optional<MoverState> TrialPlayer::stand_over(CellId cell, const DVec3& point) {
    for (const double height : {0.1, 0.4, 0.7, 1.1}) {
        Result<PlaceResult> placed = resolver.place(walker.mover(), {cell, {narrow(point + DVec3(0, 0, height))}});
        const bool rests =
            placed && (placed->fits() || placed->misfit == Misfit::changed_cell || placed->misfit == Misfit::drifted);
        if (!rests || !placed->state.on_walkable) continue;
        placed->state.sliding_normal.reset();
        return placed->state;
    }
    return std::nullopt;
}

bool TrialPlayer::overlaps_object(const Position& position) {
    if (walker.is_spent()) return true;
    const Result<PlaceResult> placed = resolver.place(walker.mover(), position);
    return !placed || placed->misfit == Misfit::no_room;
}

}  // namespace datscope
