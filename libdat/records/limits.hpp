// Values that parse but are absurd (docs/limits.md).
#pragma once

#include <cstddef>

namespace datscope {

/// Each of a Setup's parts, cylspheres and spheres, and a Scene's objects. A record with more is not used.
inline constexpr std::size_t max_record_items = 1024;

/// Metres. A collision mesh beyond it is used, but lies over more cells than an object can be listed in.
inline constexpr float max_mesh_radius = 1000;

}  // namespace datscope
