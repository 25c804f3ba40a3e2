// The one registration rule: which cells list an object (docs/model/world.md 8.1).
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "datscope/physics/world.hpp"

namespace datscope {

/// The volume that decides an object's cells. It is often not what the object collides with.
enum class RegistrationVolume : std::uint8_t { home_cell, part_boxes, cylspheres, sorting_sphere };

RegistrationVolume registration_volume(const Object& object);
std::string_view name_of(RegistrationVolume volume);

/// The present cells that would list the object, ascending. The World's own objects have them already, as `cells`; this
/// is for one from `make_object` or `make_server_object`.
std::vector<CellId> registered_cells(const World& world, const Object& object);

}  // namespace datscope
