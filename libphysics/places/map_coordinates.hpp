// Reading "42.1N, 33.6E" (docs/model/ecosystem.md 1.2).
#pragma once

#include <optional>
#include <string_view>

#include "datscope/physics/place_text.hpp"

namespace datscope {

/// The landcell and the point, at height 0 if none is given. Nothing off the map.
std::optional<OutdoorPoint> point_of(const MapCoordinates& coordinates);

/// The first pair in a text of lower case.
std::optional<MapCoordinates> find_map_coordinates(std::string_view text);

}  // namespace datscope
