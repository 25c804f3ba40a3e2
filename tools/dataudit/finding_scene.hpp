// The findings of a report as a scene.
#pragma once

#include <string>

#include "libphysics/audit/finding.hpp"
#include "tools/formats/scene/world_scene.hpp"

namespace datscope::tools {

/// Adds a note, the landblocks that it is about, and the client's version of its object or cell. `accepted_as` is null
/// unless it is accepted.
void add_finding(WorldScene& scene, const Finding& finding, const std::string* accepted_as);

}  // namespace datscope::tools
