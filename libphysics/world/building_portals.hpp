// The way from a landcell into a building's rooms, which both searches take.
#pragma once

#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// The room behind a portal of the building in `landcell`, or null if the portal is to be skipped. The portal's
/// `other_portal` is then a position in that room's list.
inline const Room* room_behind(const CellRef& landcell, const BuildingPortal& portal) {
    const Room* room = landcell.block->room(portal.other_cell);
    const bool usable = room != nullptr && portal.other_portal >= 0 &&
                        static_cast<std::size_t>(portal.other_portal) < room->portals.size();
    return usable ? room : nullptr;
}

}  // namespace datscope
