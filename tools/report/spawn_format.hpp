// What the trial of a server's object adds to its finding.
#pragma once

#include <string>

#include "libphysics/audit/spawns/spawn_audit.hpp"
#include "tools/scene/walk_scene.hpp"

namespace datscope::tools {

/// "Setup 0x02000001: foot of radius 0.48 at z 0.475, head of radius 0.48 at z 1.35"
std::string spawn_body_text(const Weenie& weenie, const Mover& body);

/// The finding with the body that was tried, and with what was in its way in its `why`.
Finding with_trial(const SpawnFinding& found);

/// Points out the body, what was in its way and where it ends.
void mark_trial(WalkScene& scene, SceneNote& note, const SpawnTrial& trial);

}  // namespace datscope::tools
