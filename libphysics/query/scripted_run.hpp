// A script from its placement to its end, and whether it ends the same at other frame rates.
#pragma once

#include "datscope/physics/script.hpp"

namespace datscope {

/// `resolver` is one on `world`. What was added to it, and its observer, are replaced. `damage` is left to the caller.
Result<ScriptAnswer> run_script(const World& world, Resolver& resolver, const ScriptQuery& query);

}  // namespace datscope
