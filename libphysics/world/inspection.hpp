// This folder's entry for the tools: what dumps and scenes show of a world, beyond the installed headers.
#pragma once

#include <map>
#include <utility>

#include "datscope/physics/survey.hpp"
#include "libphysics/world/cell_search.hpp"
#include "libphysics/world/locate.hpp"
#include "libphysics/world/scenery.hpp"
#include "libphysics/world/spawning.hpp"
#include "libphysics/world/use_search.hpp"

namespace datscope {

/// The meshes that part of a landblock collides with: each once, in ascending id.
struct UsedGeometry {
    std::map<RecordId, const CollisionMesh*> gfxobjs;
    std::map<std::pair<RecordId, std::uint32_t>, const RoomShape*> room_shapes;
};

UsedGeometry used_geometry(const LandblockObjects& block, const Selection& selection);

/// Around the polygons of all its rooms, in its own coordinates. Nothing if there are none.
std::optional<Box> extent_of_rooms(const LandblockStructure& block);

}  // namespace datscope
