// The meshes that part of a landblock collides with.
#pragma once

#include <map>
#include <utility>

#include "libphysics/world/selection.hpp"

namespace datscope {

/// Each once, in ascending id.
struct UsedGeometry {
    std::map<RecordId, const CollisionMesh*> gfxobjs;
    std::map<std::pair<RecordId, std::uint32_t>, const RoomShape*> room_shapes;
};

UsedGeometry used_geometry(const LandblockObjects& block, const Selection& selection);

}  // namespace datscope
