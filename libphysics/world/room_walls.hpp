// A room's walls in the form of an object's shape, so that one piece of code can test both.
#pragma once

#include "datscope/physics/object.hpp"
#include "datscope/physics/room.hpp"

namespace datscope {

/// `gfxobj` is the Environment, and `index` the CellStruct.
inline Shape walls_of(const Room& room) {
    return {.type = ShapeSource::bsp,
            .index = room.shape->cell_struct,
            .frame = room.frame.frame(),
            .gfxobj = room.shape->environment,
            .mesh = &room.shape->physics};
}

}  // namespace datscope
