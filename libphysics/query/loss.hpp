// Where a walk left the world, and by which way.
#pragma once

#include "datscope/physics/answers.hpp"

namespace datscope {

/// `walk` has its explanations. Nothing unless its last step is lost.
std::optional<Loss> trace_loss(const World& world, const WalkAnswer& walk);

}  // namespace datscope
