// A scene as binary glTF 2.0.
#pragma once

#include <string>

#include "tools/scene/collision_scene.hpp"

namespace datscope::tools {

/// One node for each landblock, and under it one for each item, named by kind and id, with its facts in `extras`. An
/// item of several pieces has a child for each. glTF's axes are x east, y up and z south.
std::string to_glb(const CollisionScene& scene);

}  // namespace datscope::tools
