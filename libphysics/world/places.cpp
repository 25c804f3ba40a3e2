#include "libphysics/world/places.hpp"

#include <algorithm>

namespace datscope {

Position place_in(const Room& room) {
    const RoomShape& shape = *room.shape;
    DVec3 point = (wide(shape.box.min) + wide(shape.box.max)) / 2.0;
    // Down to the first side of the volume, which on a ramp is above the bottom of the box.
    double drop = point.z - shape.box.min.z;
    for (const Plane& side : shape.volume) {
        if (side.normal.z > epsilon) drop = std::min(drop, height_over(side, point) / side.normal.z);
    }
    constexpr double standing_height = 0.005;
    point.z += standing_height - drop;
    return {room.id, {narrow(room.frame.out(point)), {}}};
}

Position place_of(LandblockId block, CellId cell, const Frame& frame) {
    if (cell) return {cell, frame};
    const std::optional<OutdoorPoint> under = normalise_outdoors(block, frame.origin);
    return under ? Position{under->cell, {under->point, frame.rotation}}
                 : Position{CellId::landcell(block, 0, 0), frame};
}

}  // namespace datscope
