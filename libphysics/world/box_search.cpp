// The box search (docs/model/world.md 8.4), for every object that is not registered by spheres.
#include <algorithm>
#include <cmath>

#include "libphysics/geometry/bounds.hpp"
#include "libphysics/world/cell_search.hpp"
#include "libphysics/world/model_outline.hpp"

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
        found.add(cells.find(home), {SearchTest::home});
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
        if (!under || !cells.find(under->cell).is_present()) return found.tell({SearchTest::no_ground});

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
            for (int y = rows.first; y <= rows.last; ++y)
                found.add(cells.find(landcell_at_grid(x, y)), {SearchTest::rectangle});
        }
    }

    /// Quirk: it gets no landblock offset, so an anchor in another landblock stretches the rectangle by 192 m.
    static Box billboard_box(const PartVolume& part) {
        const DVec3 reach(part.sphere ? part.sphere->radius : 0);
        return {narrow(wide(part.frame->origin()) - reach), narrow(wide(part.frame->origin()) + reach)};
    }

    /// The first part that `test` takes the cell for, or else the one that gets furthest.
    template <class Test>
    SearchStep try_parts(CellId cell, CellId from, std::size_t portal, const Test& test) const {
        SearchStep step{SearchTest::no_part_sphere, cell, from, portal};
        for (std::size_t index = 0; index < parts.size(); ++index) {
            if (!parts[index].sphere) continue;
            const SearchTest result = test(parts[index]);
            if (takes(result)) return {result, cell, from, portal, index};
            if (result <= step.test) continue;
            step.test = result;
            if (result != SearchTest::sphere_short_of_portal) step.volume = index;
        }
        return step;
    }

    static SearchTest try_room(const Room& room, const Box& box) {
        return room.shape->touches(box) ? SearchTest::box_touches_room : SearchTest::box_misses_room;
    }

    SearchTest try_to_enter(const Room& room, const RoomPortal& portal, const PartVolume& part) const {
        if (!(center_beyond(room, portal, part) <= part.sphere->radius + epsilon))
            return SearchTest::sphere_short_of_portal;
        const Box box = box_in(room, part);
        return beyond_range(portal, box).first <= epsilon ? try_room(room, box) : SearchTest::box_short_of_portal;
    }

    void expand_landcell(const CellRef& cell) {
        outdoor_step();
        const PlacedBuilding* building = cell.building();
        if (building == nullptr) return;
        for (std::size_t index = 0; index < building->portals.size(); ++index) {
            const BuildingPortal& portal = building->portals[index];
            const Room* room = room_behind(cell, portal);
            if (room == nullptr) found.tell({SearchTest::portal_unusable, portal.other_cell, cell.id, index});
            if (room == nullptr || found.contains(room->id)) continue;
            found.portal_tests += parts.size();
            const RoomPortal& way_in = room->portals[static_cast<std::size_t>(portal.other_portal)];
            const SearchStep step = try_parts(
                room->id, cell.id, index, [&](const PartVolume& part) { return try_to_enter(*room, way_in, part); });
            found.tell(step);
            if (!takes(step.test)) continue;
            const CellRef entered{room->id, cell.block, room};
            found.add(entered);
            expand_room(entered);
        }
    }

    /// The portal's plane is unbounded, so furniture far from a doorway can reach it.
    SearchTest try_to_leave(const Room& room, const RoomPortal& portal, const Room* next,
                            const PartVolume& part) const {
        if (!(center_beyond(room, portal, part) >= -(part.sphere->radius + epsilon)))
            return SearchTest::sphere_short_of_portal;
        if (!(beyond_range(portal, box_in(room, part)).second >= -epsilon)) return SearchTest::box_short_of_portal;
        if (next != nullptr) return try_room(*next, box_in(*next, part));
        return portal.is_exit() ? SearchTest::exit_reached : SearchTest::portal_reached;
    }

    void expand_room(const CellRef& cell) {
        const Room& room = *cell.room;
        found.portal_tests += room.portals.size() * (parts.size() + found.size() / 16);
        bool at_exit = false;
        for (std::size_t index = 0; index < room.portals.size(); ++index) {
            const RoomPortal& portal = room.portals[index];
            if (!portal.is_exit() && found.contains(portal.other_cell)) continue;
            const Room* next = portal.is_exit() ? nullptr : cell.block->room(portal.other_cell);
            const SearchStep step =
                try_parts(portal.is_exit() ? CellId() : portal.other_cell, room.id, index,
                          [&](const PartVolume& part) { return try_to_leave(room, portal, next, part); });
            found.tell(step);
            if (!takes(step.test)) continue;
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

bool stays_at_home(const CellRef& home, const Box& box, const Transform& frame) {
    if (!home.is_present() || !is_plain(frame)) return false;
    if (home.room == nullptr) {
        const Box around = carry_box(box, frame);
        const double west = landcell_size * home.id.column(), south = landcell_size * home.id.row();
        return around.min.x > west && around.max.x < west + landcell_size && around.min.y > south &&
               around.max.y < south + landcell_size && home.building() == nullptr;
    }
    if (!is_plain(home.room->frame)) return false;
    const Box inside = carry_box(box, frame, DVec3(0), &home.room->frame);
    return std::ranges::all_of(
        home.room->portals, [&](const RoomPortal& portal) { return beyond_range(portal, inside).second < -epsilon; });
}

void search_by_boxes(CellLocator& cells, CellId home, std::span<const PartVolume> parts, CellList& found) {
    found.clear();
    BoxSearch{cells, home, parts, found}.run();
}

}  // namespace datscope
