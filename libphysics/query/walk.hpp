// What a placement and a walk mean, in calls of the resolver.
#pragma once

#include "datscope/physics/query.hpp"

namespace datscope {

/// `resolver` is one on `world`. What was added to it, and its observer, are replaced. `damage` is left to the caller.
Result<WalkAnswer> run_walk(const World& world, Resolver& resolver, const WalkQuery& query);

}  // namespace datscope
