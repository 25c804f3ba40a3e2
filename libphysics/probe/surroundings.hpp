// What is solid around a place, whether or not it can be seen.
#pragma once

#include <optional>
#include <vector>

#include "datscope/physics/observer.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// One point of something solid.
struct Surface {
    Obstacle obstacle;
    const Object* object = nullptr;  ///< Null for terrain and for a room's own polygons.
    Vec3 point;                      ///< In the landblock of the place.
    Vec3 normal;
    float distance = 0;      ///< From the place. Negative if that is inside the object.
    bool invisible = false;  ///< The client never draws that part, or for a round shape any part.

    bool is_walkable() const { return normal.z >= floor_z; }
};

/// Each list has the nearest first.
struct Surroundings {
    std::vector<Surface> below;  ///< Straight down, or level with the place.
    std::vector<Surface> above;
    std::vector<Surface> nearby;          ///< The nearest point of each solid object, buildings included.
    std::optional<Surface> nearest_wall;  ///< Of a room, if the place is indoors.

    std::vector<std::shared_ptr<const LandblockObjects>> owners;  ///< Keeps the objects alive.
};

/// Indoors, the rooms' polygons take the place of terrain and buildings. `radius` is in metres, and limits `nearby` and
/// `nearest_wall`.
Surroundings look_around(CellLocator& cells, const Position& place, double radius);

/// Whether a mover that is in that cell alone is tested against the object.
bool cell_tests(CellId cell, const Object& object);

}  // namespace datscope
