// The squares that were reached, joined into as few pieces as a picture needs.
#pragma once

#include "libphysics/query/reach/regions.hpp"

namespace datscope {

/// Without `regions`, every patch has a way back.
std::vector<FloorPatch> floor_patches(const FloorGraph& graph, const FloorRegions* regions);

}  // namespace datscope
