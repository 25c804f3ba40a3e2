// What `datprobe at` and `datprobe replay` put into a scene.
#pragma once

#include <string>

#include "datscope/physics/query.hpp"
#include "tools/datprobe/replay_report.hpp"
#include "tools/scene/walk_scene.hpp"

namespace datscope::tools {

/// A note on a player who is put at that place, and on what keeps them from fitting.
void add_place(WalkScene& scene, std::string group, std::string title, const AtAnswer& check, bool cell_stated);

/// A note with both ends of the move, retail's path, and what retail met.
void add_difference(WalkScene& scene, const ReplayDifference& difference);

}  // namespace datscope::tools
