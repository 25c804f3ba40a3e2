// Which object of one version of a landblock is which of the other. The DATs give objects no identity.
#pragma once

#include <vector>

#include "datscope/physics/object.hpp"
#include "libdat/diff/record_diff.hpp"

namespace datscope {

/// Pairs objects of one kind: first those of the same model in the same place, then those of any model in the same
/// place, then the nearest of the same model. In A's order, and then those that only B has; a missing side is null.
std::vector<BothSides<const Object*>> pair_objects(const std::vector<Object>& a, const std::vector<Object>& b);

}  // namespace datscope
