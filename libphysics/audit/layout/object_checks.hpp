// Whether each object that the DATs place is made, and stands as was meant.
#pragma once

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/layout/layout_finding.hpp"

namespace datscope {

/// Adds `object_not_created`, `object_outside_room`, and `rotation_not_unit` of rooms too. Gives the number of objects
/// judged: the selected buildings, statics and furniture.
std::uint64_t check_objects(const World& world, const LandblockObjects& built, const Selection& selection,
                            LayoutFindings& findings);

}  // namespace datscope
