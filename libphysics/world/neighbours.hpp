// The landblocks around others.
#pragma once

#include <vector>

#include "datscope/dat/ids.hpp"

namespace datscope {

/// The landblocks and the eight around each that are on the map, present or not: ascending, each once.
std::vector<LandblockId> with_neighbours(const std::vector<LandblockId>& landblocks);

}  // namespace datscope
