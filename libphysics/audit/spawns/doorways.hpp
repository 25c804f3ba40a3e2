// Whether a server's object keeps a player from going through a portal.
#pragma once

#include "datscope/physics/resolver.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

struct Doorway {
    CellId room;
    CellId leads_to;  ///< 0 for outdoors.
    Position before;  ///< Where the player starts.
};

/// For one thread.
class DoorwayWalks {
public:
    explicit DoorwayWalks(CellLocator& cells);

    /// The first that a player passes only without the object, which is of the World's Population but need not be made.
    /// Nothing, too, if the DATs lack the player's Setup.
    std::optional<Doorway> blocked_by(const Object& object);

private:
    std::optional<Position> start_of_blocked_walk(const Object& object, const Room& room, const RoomPortal& portal);
    bool arrives(MoverState state, const Position& goal);

    CellLocator& cells_;
    Resolver resolver_;
    std::optional<Mover> player_;
};

}  // namespace datscope
