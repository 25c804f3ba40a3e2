// The box search (docs/model/world.md 8.4), for every object that is not registered by spheres.
#include <algorithm>
#include <cmath>

#include "libphysics/geometry/bounds.hpp"
#include "libphysics/world/cell_search.hpp"

namespace datscope {
namespace {

/// Columns or rows of the whole map, both ends included.
struct GridSpan {
    int first;
    int last;

    /// `from` and `to` are in the coordinates of the landblock that starts at `block_start`. NaN covers nothing.
    void cover(int block_start, double from, double to) {
        constexpr double last_on_map = 8 * LandblockId::per_side - 1;
        const double low = block_start + std::floor(from / landcell_size);
        const double high = block_start + std::floor(to / landcell_size);
        if (low < first) first = static_cast<int>(std::max(low, 0.0));
        if (high > last) last = static_cast<int>(std::min(high, last_on_map));
    }

    std::size_t size() const { return static_cast<std::size_t>(last - first) + 1; }
};

/// The least and greatest distance of a box's corners past a portal.
std::pair<double, double> beyond_range(const RoomPortal& portal, const Box& box) {
    const auto [lowest, highest] = height_range(portal.face->plane, box);
    return portal.room_on_positive_side() ? std::pair(-highest, -lowest) : std::pair(lowest, highest);
}

struct BoxSearch {
    CellLocator& cells;
    CellId home;
    std::span<const PartVolume> parts;
    CellList& found;
    bool outdoor_step_done = false;

    void run() {
        // An absurd model in an absurd dungeon; ordinary searches take a few dozen.
        constexpr std::size_t max_portal_tests = 4'000'000;
        found.add(cells.find(home));
        for (std::size_t i = 0; i < found.size() && !found.overflowed; ++i) {
            const CellRef cell = found[i];
            if (cell.room != nullptr) {
                expand_room(cell);
            } else if (cell.is_present()) {
                expand_landcell(cell);
            }
            if (found.portal_tests > max_portal_tests) found.overflowed = true;
        }
    }

    DVec3 offset_to(CellId cell) const { return block_offset(cell.landblock(), home.landblock()); }

    Box box_in(const Room& room, const PartVolume& part) const {
        return carry_box(part.box, *part.frame, offset_to(room.id), &room.frame);
    }

    double center_beyond(const Room& room, const RoomPortal& portal, const PartVolume& part) const {
        return portal.beyond(room.frame.in(part.frame->out(wide(part.sphere->center)) + offset_to(room.id)));
    }

    /// One rectangle of landcells around all the parts, so also cells that none of them touches.
    void outdoor_step() {
        if (outdoor_step_done || parts.empty()) return;
        outdoor_step_done = true;
        const std::optional<OutdoorPoint> under = normalise_outdoors(home.landblock(), parts.front().frame->origin());
        if (!under || !cells.find(under->cell).is_present()) return;

        const CellId anchor = under->cell;
        GridSpan columns{grid_x(anchor), grid_x(anchor)};
        GridSpan rows{grid_y(anchor), grid_y(anchor)};
        for (const PartVolume& part : parts) {
            const Box box = part.billboard ? billboard_box(part) : carry_box(part.box, *part.frame, offset_to(anchor));
            columns.cover(8 * anchor.landblock().x(), box.min.x, box.max.x);
            rows.cover(8 * anchor.landblock().y(), box.min.y, box.max.y);
        }
        if (columns.size() * rows.size() > CellList::max_size) {
            found.overflowed = true;
            return;
        }
        for (int x = columns.first; x <= columns.last; ++x) {
            for (int y = rows.first; y <= rows.last; ++y) found.add(cells.find(landcell_at_grid(x, y)));
        }
    }

    /// Quirk: it gets no landblock offset, so an anchor in another landblock stretches the rectangle by 192 m.
    static Box billboard_box(const PartVolume& part) {
        const DVec3 reach(part.sphere ? part.sphere->radius : 0);
        return {narrow(wide(part.frame->origin()) - reach), narrow(wide(part.frame->origin()) + reach)};
    }

    bool enters(const Room& room, const RoomPortal& portal, const PartVolume& part) const {
        if (!part.sphere || !(center_beyond(room, portal, part) <= part.sphere->radius + epsilon)) return false;
        const Box box = box_in(room, part);
        return beyond_range(portal, box).first <= epsilon && room.shape->touches(box);
    }

    void expand_landcell(const CellRef& cell) {
        outdoor_step();
        const PlacedBuilding* building = cell.building();
        if (building == nullptr) return;
        for (const BuildingPortal& portal : building->portals) {
            const Room* room = room_behind(cell, portal);
            if (room == nullptr || found.contains(room->id)) continue;
            found.portal_tests += parts.size();
            const RoomPortal& way_in = room->portals[static_cast<std::size_t>(portal.other_portal)];
            if (std::ranges::any_of(parts, [&](const PartVolume& part) { return enters(*room, way_in, part); })) {
                const CellRef entered{room->id, cell.block, room};
                found.add(entered);
                expand_room(entered);
            }
        }
    }

    /// The portal's plane is unbounded, so furniture far from a doorway can reach it.
    bool reaches(const Room& room, const RoomPortal& portal, const PartVolume& part) const {
        return part.sphere && center_beyond(room, portal, part) >= -(part.sphere->radius + epsilon) &&
               beyond_range(portal, box_in(room, part)).second >= -epsilon;
    }

    void expand_room(const CellRef& cell) {
        const Room& room = *cell.room;
        found.portal_tests += room.portals.size() * (parts.size() + found.size() / 16);
        bool at_exit = false;
        for (const RoomPortal& portal : room.portals) {
            if (!portal.is_exit() && found.contains(portal.other_cell)) continue;
            const Room* next = portal.is_exit() ? nullptr : cell.block->room(portal.other_cell);
            const bool passes = std::ranges::any_of(parts, [&](const PartVolume& part) {
                return reaches(room, portal, part) && (next == nullptr || next->shape->touches(box_in(*next, part)));
            });
            if (!passes) continue;
            if (portal.is_exit()) {
                at_exit = true;
            } else {
                found.add({portal.other_cell, next != nullptr ? cell.block : nullptr, next});
            }
        }
        if (at_exit) outdoor_step();
    }
};

}  // namespace

void search_by_boxes(CellLocator& cells, CellId home, std::span<const PartVolume> parts, CellList& found) {
    found.clear();
    BoxSearch{cells, home, parts, found}.run();
}

}  // namespace datscope
