#include "libphysics/audit/layout/changed_rooms.hpp"

#include <algorithm>

#include "libphysics/world/cell_locator.hpp"
#include "libphysics/world/threshold.hpp"

namespace datscope {
namespace {

bool is_by_changed_landcell(const Room& room, const RoomPortal& exit, std::span<const CellId> changed) {
    if (!exit.face->has_plane) return false;
    const std::optional<OutdoorPoint> under =
        normalise_outdoors(room.id.landblock(), narrow(portal_middle(room, exit)));
    return under && std::ranges::any_of(landcells_around(under->cell),
                                        [&](CellId cell) { return std::ranges::binary_search(changed, cell); });
}

}  // namespace

std::set<CellId> rooms_near(const LandblockStructure& block, std::span<const CellId> changed) {
    // A trial goes under two metres beyond its room, which even thin door frames do not make more portals of.
    constexpr int most_portals = 4;
    std::set<CellId> near(std::ranges::lower_bound(changed, CellId(block.id, CellId::first_room)),
                          std::ranges::upper_bound(changed, CellId(block.id, CellId::last_room)));
    for (int portals = 0; portals < most_portals; ++portals) {
        std::vector<CellId> next;
        for (const Room& room : block.rooms) {
            const auto leads_near = [&](const RoomPortal& portal) {
                return portal.is_exit() ? is_by_changed_landcell(room, portal, changed)
                                        : near.contains(portal.other_cell);
            };
            if (std::ranges::any_of(room.portals, leads_near)) next.push_back(room.id);
        }
        near.insert(next.begin(), next.end());
    }
    return near;
}

}  // namespace datscope
