// The player whom the audit sends through a landblock's rooms.
#pragma once

#include "libphysics/query/reach/walker.hpp"

namespace datscope {

/// For one thread. Every house admits it, since only a server knows whom a house keeps out.
struct TrialPlayer {
    TrialPlayer(const World& world, Mover player, LandblockId block);

    /// Where it stands when it is put at that point of its landblock, or on the steps that rise by it.
    std::optional<MoverState> stand_over(CellId cell, const DVec3& point);
    /// Whether it overlaps an object there. Walls do not count, since a walk can end where no placement would.
    bool overlaps_object(const Position& position);

    /// False once a move has failed or its tests are spent: what it did not reach then says nothing.
    bool is_sound() const { return walker.status() && !walker.is_spent(); }

    Resolver resolver;
    Walker walker;
};

}  // namespace datscope
