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
            found.add(first);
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
        for (const Sphere& sphere : spheres) {
            const std::optional<OutdoorPoint> under = normalise_outdoors(start.landblock(), sphere.center);
            if (!under) return;
            found.add(cells.find(under->cell));
            add_neighbours(*under, sphere.radius);
        }
    }

    /// The test is against a square, and nothing beyond the eight neighbours is added, whatever the radius.
    void add_neighbours(const OutdoorPoint& center, float radius) {
        const double u = center.point.x - landcell_size * center.cell.column();
        const double v = center.point.y - landcell_size * center.cell.row();
        const float far_limit = static_cast<float>(landcell_size) - radius;
        const auto add = [&](int east, int north) {
            if (const CellId id = landcell_at_grid(grid_x(center.cell) + east, grid_y(center.cell) + north)) {
                found.add(cells.find(id));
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
    bool touches(const Room& room) const {
        return std::ranges::any_of(spheres, [&](const Sphere& sphere) {
            return room.shape->touches(room.frame.in(wide(sphere.center)), sphere.radius);
        });
    }

    void expand_landcell(const CellRef& cell) {
        const PlacedBuilding* building = cell.building();
        if (building == nullptr) return;
        found.portal_tests += building->portals.size() * spheres.size();
        for (const BuildingPortal& portal : building->portals) {
            const Room* room = room_behind(cell, portal);
            if (room == nullptr || !touches(*room)) continue;
            found.met_interior = true;
            found.add({room->id, cell.block, room});
        }
    }

    void expand_room(const CellRef& cell) {
        const Room& room = *cell.room;
        found.portal_tests += room.portals.size() * (spheres.size() + found.size() / 16);
        bool at_exit = false;
        for (const RoomPortal& portal : room.portals) {
            const Room* next = portal.is_exit() ? nullptr : cell.block->room(portal.other_cell);
            if (next != nullptr) {
                if (!found.contains(next->id) && touches(*next)) found.add({next->id, cell.block, next});
                continue;
            }
            for (const Sphere& sphere : spheres) {
                const double beyond = portal.beyond(room.frame.in(wide(sphere.center)));
                const double reach = sphere.radius + epsilon;
                if (portal.is_exit()) {
                    at_exit = at_exit || std::abs(beyond) < reach;
                } else if (beyond > -reach) {
                    found.add({portal.other_cell});
                }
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
