// The search for the least power and the least skill that land a jump.
#pragma once

#include "datscope/physics/jump.hpp"

namespace datscope {

/// `resolver` is one on `world`. What was added to it, and its observer, are replaced. `damage` is left to the caller.
Result<JumpAnswer> search_jumps(const World& world, Resolver& resolver, const JumpQuery& query);

}  // namespace datscope
