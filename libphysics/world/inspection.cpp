#include "libphysics/world/inspection.hpp"

#include "libphysics/geometry/bounds.hpp"

namespace datscope {

UsedGeometry used_geometry(const LandblockObjects& block, const Selection& selection) {
    UsedGeometry used;
    for (const Object& object : block.objects) {
        if (object.source != ShapeSource::bsp || !selection.includes(object)) continue;
        for (const Shape& shape : shapes_of(object)) used.gfxobjs.emplace(shape.gfxobj, shape.mesh);
    }
    for (const Room& room : block.structure->rooms) {
        if (selection.includes(room.id))
            used.room_shapes.emplace(std::pair(room.shape->environment, room.shape->cell_struct), room.shape);
    }
    return used;
}

std::optional<Box> extent_of_rooms(const LandblockStructure& block) {
    std::optional<Box> extent;
    for (const Room& room : block.rooms) {
        for (const FaceSet* faces : {&room.shape->drawn, static_cast<const FaceSet*>(&room.shape->physics)}) {
            for (const Vec3& corner : faces->corners) {
                const Vec3 point = narrow(room.frame.out(wide(corner)));
                if (!extent) extent = {point, point};
                extend(*extent, point);
            }
        }
    }
    return extent;
}

}  // namespace datscope
