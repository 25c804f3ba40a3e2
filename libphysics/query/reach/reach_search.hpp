// A whole search for where a player can get.
#pragma once

#include "datscope/physics/reach.hpp"

namespace datscope {

/// `resolver` is one on `world`. What was added to it, and its observer, are replaced. `damage` is left to the caller.
Result<ReachAnswer> search_reach(const World& world, Resolver& resolver, ReachQuery query);

}  // namespace datscope
