// "42.1N, 33.6E" (docs/model/ecosystem.md 1.2).
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "datscope/physics/coordinates.hpp"

namespace datscope::tools {

/// In units of 240 m. South and west are negative.
struct MapCoordinates {
    double north = 0;
    double east = 0;
    std::optional<float> height;  ///< Metres.
};

MapCoordinates map_coordinates_of(LandblockId block, const Vec3& point);

/// The landcell and the point, at height 0 if none is given. Nothing off the map.
std::optional<OutdoorPoint> point_of(const MapCoordinates& coordinates);

/// The first pair in a text of lower case.
std::optional<MapCoordinates> find_map_coordinates(std::string_view text);

/// With one decimal, which names a landcell.
std::string to_string(const MapCoordinates& coordinates);

}  // namespace datscope::tools
