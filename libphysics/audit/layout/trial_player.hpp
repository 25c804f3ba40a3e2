// The player whom the audit sends through a landblock's rooms.
#pragma once

#include "libphysics/query/reach/walker.hpp"

namespace datscope {

/// For one thread. Every house admits it, since only a server knows whom a house keeps out.
class TrialPlayer {
public:
    TrialPlayer(const World& world, Mover player, LandblockId block)
        : block_(block), resolver(world), walker(resolver, {admitted(player)}, block) {}

    /// Where it stands when it is put at that point of the landblock, or right by it.
    std::optional<MoverState> stand_at(CellId cell, const DVec3& point) {
        return stand_at({cell, {narrow(point + block_offset(cell.landblock(), block_))}});
    }
    std::optional<MoverState> stand_at(const Position& position) {
        Result<PlaceResult> placed = resolver.place(walker.mover(), position);
        if (!placed || (!placed->fits() && placed->misfit != Misfit::changed_cell && placed->misfit != Misfit::drifted))
            return std::nullopt;
        placed->state.sliding_normal.reset();
        return placed->state.on_walkable ? std::optional(placed->state) : std::nullopt;
    }

private:
    static Mover admitted(Mover player) {
        player.flags.bypasses_restrictions = true;
        return player;
    }

    LandblockId block_;

public:
    Resolver resolver;
    Walker walker;
};

}  // namespace datscope
