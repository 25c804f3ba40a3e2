// The sphere search (docs/model/world.md 8.3), for movers and for objects with cylspheres.
#include <algorithm>
#include <cmath>

#include "libphysics/world/cell_search.hpp"

namespace datscope {
namespace {

struct SphereSearch {
    CellLocator& cells;
    CellId start;
    std::span<const Sphere> spheres;
    CellList& found;
    bool outdoor_step_done = false;

    void run() {
        const CellRef first = cells.find(start);
        if (start.is_indoor()) {
            found.add(first, {SearchTest::home});
            found.met_interior = true;
        } else {
            outdoor_step();
        }
        if (!first.is_present() || spheres.empty()) return;
        for (std::size_t i = 0; i < found.size(); ++i) {
            const CellRef cell = found[i];
            if (cell.room != nullptr) {
                expand_room(cell);
            } else if (cell.is_present()) {
                expand_landcell(cell);
            }
        }
    }

    void outdoor_step() {
        if (outdoor_step_done) return;
        outdoor_step_done = true;
        for (std::size_t index = 0; index < spheres.size(); ++index) {
            const std::optional<OutdoorPoint> under = normalise_outdoors(start.landblock(), spheres[index].center);
            if (!under) return found.tell({.test = SearchTest::no_ground, .volume = index});
            found.add(cells.find(under->cell), {.test = SearchTest::under_sphere, .volume = index});
            add_neighbours(*under, index);
        }
    }

    /// The test is against a square, and nothing beyond the eight neighbours is added, whatever the radius.
    void add_neighbours(const OutdoorPoint& center, std::size_t sphere) {
        const float radius = spheres[sphere].radius;
        const double u = center.point.x - landcell_size * center.cell.column();
        const double v = center.point.y - landcell_size * center.cell.row();
        const float far_limit = static_cast<float>(landcell_size) - radius;
        const auto add = [&](int east, int north) {
            if (const CellId id = landcell_at_grid(grid_x(center.cell) + east, grid_y(center.cell) + north)) {
                found.add(cells.find(id), {.test = SearchTest::near_sphere, .volume = sphere});
            }
        };
        const auto add_north_and_south = [&](int east) {
            if (v > far_limit) add(east, 1);
            if (v < radius) add(east, -1);
        };
        for (const int east : {1, -1}) {
            if (east == 1 ? u > far_limit : u < radius) {
                add(east, 0);
                add_north_and_south(east);
            }
        }
        add_north_and_south(0);
    }

    /// Quirk: centres go into the room with no landblock offset, even if it is in another landblock.
    bool try_room(const Room& room, const CellRef& from, std::size_t portal) {
        for (std::size_t index = 0; index < spheres.size(); ++index) {
            if (!room.shape->touches(room.frame.in(wide(spheres[index].center)), spheres[index].radius)) continue;
            found.add({room.id, from.block, &room}, {SearchTest::sphere_touches_room, {}, from.id, portal, index});
            return true;
        }
        found.tell({SearchTest::spheres_miss_room, room.id, from.id, portal});
        return false;
    }

    void expand_landcell(const CellRef& cell) {
        const PlacedBuilding* building = cell.building();
        if (building == nullptr) return;
        found.portal_tests += building->portals.size() * spheres.size();
        for (std::size_t index = 0; index < building->portals.size(); ++index) {
            const BuildingPortal& portal = building->portals[index];
            const Room* room = room_behind(cell, portal);
            if (room == nullptr) {
                found.tell({SearchTest::portal_unusable, portal.other_cell, cell.id, index});
            } else if (try_room(*room, cell, index)) {
                found.met_interior = true;
            }
        }
    }

    /// The first sphere that touches an exit's plane, or that reaches or is past another portal's.
    std::optional<std::size_t> sphere_at(const Room& room, const RoomPortal& portal) const {
        for (std::size_t index = 0; index < spheres.size(); ++index) {
            const double beyond = portal.beyond(room.frame.in(wide(spheres[index].center)));
            const double reach = spheres[index].radius + epsilon;
            if (portal.is_exit() ? std::abs(beyond) < reach : beyond > -reach) return index;
        }
        return std::nullopt;
    }

    void expand_room(const CellRef& cell) {
        const Room& room = *cell.room;
        found.portal_tests += room.portals.size() * (spheres.size() + found.size() / 16);
        bool at_exit = false;
        for (std::size_t index = 0; index < room.portals.size(); ++index) {
            const RoomPortal& portal = room.portals[index];
            const CellId behind = portal.is_exit() ? CellId() : portal.other_cell;
            if (const Room* next = portal.is_exit() ? nullptr : cell.block->room(behind)) {
                if (!found.contains(behind)) try_room(*next, cell, index);
            } else if (const std::optional<std::size_t> sphere = sphere_at(room, portal); !sphere) {
                found.tell({SearchTest::spheres_miss_plane, behind, room.id, index});
            } else if (portal.is_exit()) {
                found.tell({SearchTest::exit_reached, behind, room.id, index, sphere});
                at_exit = true;
            } else {
                found.add({behind}, {SearchTest::portal_reached, {}, room.id, index, sphere});
            }
        }
        if (at_exit) outdoor_step();
    }
};

}  // namespace

void search_by_spheres(CellLocator& cells, CellId start, std::span<const Sphere> spheres, CellList& found) {
    found.clear();
    SphereSearch{cells, start, spheres, found}.run();
}

}  // namespace datscope
