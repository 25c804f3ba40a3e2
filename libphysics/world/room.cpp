#include "datscope/physics/room.hpp"

#include <algorithm>

#include "libphysics/geometry/bounds.hpp"

namespace datscope {

RoomShape make_room_shape(RecordId environment, const CellStruct& record) {
    RoomShape shape{environment,
                    record.id,
                    make_collision_mesh(record.vertices, record.physics_polygons, record.physics_bsp),
                    make_faces(record.vertices, record.drawing_polygons),
                    {},
                    box_around(record.vertices),
                    record.portal_polygons};
    // Only positive children count, and so does the plane of a last node that has none.
    const std::vector<BspNode>& nodes = record.cell_bsp.nodes;
    for (std::int32_t at = nodes.empty() ? BspNode::no_child : 0; at != BspNode::no_child;) {
        const BspNode& node = nodes[static_cast<std::size_t>(at)];
        if (!node.is_leaf()) shape.volume.push_back(node.plane);
        at = node.positive;
    }
    return shape;
}

bool RoomShape::touches(const DVec3& center, float radius) const {
    const double reach = static_cast<float>(radius + 0.01);
    return std::ranges::none_of(volume, [&](const Plane& side) { return height_over(side, center) <= -reach; });
}

bool RoomShape::touches(const Box& other) const {
    return std::ranges::none_of(volume, [&](const Plane& side) { return height_range(side, other).second < -epsilon; });
}

bool Room::holds(const DVec3& point) const {
    if (portals.empty()) return false;
    const DVec3 local = frame.in(point);
    return std::ranges::none_of(shape->volume, [&](const Plane& side) { return height_over(side, local) < -epsilon; });
}

}  // namespace datscope
