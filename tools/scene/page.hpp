// A scene as one HTML file that needs no other.
#pragma once

#include <string>
#include <string_view>

#include "tools/scene/collision_scene.hpp"

namespace datscope::tools {

/// The page of tools/viewer, bundled, with a slot for the scene. Empty in a build without its npm packages.
std::string_view viewer_template();

/// Needs that template.
std::string to_page(const CollisionScene& scene);

}  // namespace datscope::tools
