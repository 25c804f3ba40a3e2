#include "libphysics/query/loss.hpp"

#include <algorithm>

#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// Of the portals whose planes the point is past, that whose polygon is nearest.
std::optional<std::size_t> portal_passed(const Room& room, const DVec3& point) {
    const DVec3 local = room.frame.in(point);
    std::optional<std::size_t> passed;
    double least = 0;
    for (std::size_t index = 0; index < room.portals.size(); ++index) {
        const RoomPortal& portal = room.portals[index];
        if (!portal.face->has_plane || portal.beyond(local) <= 0) continue;
        const double distance = glm::distance(
            local, nearest_on_polygon(room.shape->drawn.corners_of(*portal.face), portal.face->plane, local));
        if (passed && distance >= least) continue;
        passed = index;
        least = distance;
    }
    return passed;
}

}  // namespace

Loss trace_loss(const World& world, const Mover& mover, const Position& start, const std::vector<Position>& path,
                const Position& end) {
    CellLocator cells(world);
    const auto foot_of = [&](const Position& position) {
        return Transform(position.frame).out(wide(mover.foot.center));
    };
    const auto is_held = [&](const Position& position) {
        const CellRef cell = cells.find(position.cell);
        return cell.is_present() && cell.holds(foot_of(position));
    };
    // No mover finds its way back, so all that follows the last held position is lost.
    const auto lost = std::ranges::find_if(path.rbegin(), path.rend(), is_held).base();
    Loss loss{lost == path.begin() ? start : *(lost - 1)};
    const Position& next = lost == path.end() ? end : *lost;
    loss.first_lost = {
        loss.last_good.cell,
        {narrow(wide(loss.last_good.frame.origin) + displacement(loss.last_good, next)), next.frame.rotation}};

    const Room* room = cells.find(loss.last_good.cell).room;
    if (const auto index = room != nullptr ? portal_passed(*room, foot_of(loss.first_lost)) : std::nullopt) {
        loss.portal = room->portals[*index];
        loss.portal_index = *index;
    }
    if (room == nullptr || (loss.portal && loss.portal->is_exit())) {
        const auto under = normalise_outdoors(loss.first_lost.cell.landblock(), loss.first_lost.frame.origin);
        if (under) loss.expected = under->cell;
    } else if (loss.portal && !loss.portal->is_dead_end()) {
        loss.expected = loss.portal->other_cell;
    }
    loss.expected_is_present = cells.find(loss.expected).is_present();
    const std::optional<Position> held = locate(cells, loss.first_lost.cell, loss.first_lost.frame);
    if (held && held->cell != loss.last_good.cell) loss.holder = held->cell;
    return loss;
}

}  // namespace datscope
