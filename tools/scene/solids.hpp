// The meshes that stand for shapes which have no polygons of their own.
#pragma once

#include "tools/scene/collision_scene.hpp"

namespace datscope::tools {

/// From (0, 0, 0) to (1, 1, 1).
SceneMesh unit_box();
/// Of radius 1 about the z axis, from z = 0 to z = 1.
SceneMesh unit_cylinder();
/// Of radius 1 about the origin.
SceneMesh unit_sphere();

}  // namespace datscope::tools
