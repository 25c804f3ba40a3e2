#include "libphysics/world/inspection.hpp"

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

}  // namespace datscope
