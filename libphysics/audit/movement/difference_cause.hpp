// From the two ends of a move, and all that retail did in it, to the rule that parts them.
#pragma once

#include "libphysics/audit/movement/replay.hpp"

namespace datscope {

/// Within about one degree. Some clients store a normal without normalising it.
bool same_direction(const Vec3& first, const Vec3& second);

/// `replayed` has disagreements, and an explanation with its trace.
DifferenceCause cause_of_difference(const RecordedMove& move, const ReplayedMove& replayed, double tolerance);

}  // namespace datscope
