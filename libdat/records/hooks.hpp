// Animation hooks, which Setups, Animations and PhysicsScripts hold.
#pragma once

#include "datscope/dat/records.hpp"
#include "libdat/records/reader.hpp"

namespace datscope {

Hook read_hook(Reader& in);
Pose read_pose(Reader& in, std::size_t part_count);

}  // namespace datscope
