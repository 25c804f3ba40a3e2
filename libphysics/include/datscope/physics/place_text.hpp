// Reading a place as people write it, and writing it back (docs/model/ecosystem.md 1.1 and 1.2).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/physics/world.hpp"

namespace datscope {

/// What a place needs besides its own words.
struct PlaceSetting {
    /// The point is in the frame of a client with this streaming centre. Map coordinates never are.
    std::optional<LandblockId> center;
    /// Without a centre, a bare "x y z" is relative to this cell's landblock.
    std::optional<CellId> near;
};

struct PastedPlace {
    /// Relative to its cell's landblock. A stated cell is kept as it was given, right or wrong.
    Position position;
    /// If not, the cell is the room that holds the point, else the landcell under it.
    bool cell_stated = false;
    /// If not, the place is on the terrain.
    bool height_stated = false;
    /// Where another reading would be another place or rotation: which was taken, and how to ask for the other.
    std::vector<std::string> notes;
};

/// Finds the place among whatever words surround it: a pasted @loc line, say. A stated cell need not be in the DATs.
/// Safe on any bytes, which a message quotes as they were given.
Result<PastedPlace> read_place(const World& world, std::string_view text, const PlaceSetting& setting = {});

/// The same for a line that may have two places, such as a server's "failed transition from ... to ...": one or two, in
/// their order. A second that only repeats the first is left out.
Result<std::vector<PastedPlace>> read_places(const World& world, std::string_view text,
                                             const PlaceSetting& setting = {});

/// Three numbers with commas or spaces between them, perhaps in brackets: "0.5,0,0".
Result<Vec3> parse_vector(std::string_view text);
/// The same, or two numbers for a z of 0: "3,4".
Result<Vec3> parse_offset(std::string_view text);

/// "@teleloc 0xA9B40019 [84.000000 7.100000 94.005000] 1.000000 0.000000 0.000000 0.000000"
std::string teleloc(const Position& position);

/// In units of 240 m. South and west are negative.
struct MapCoordinates {
    double north = 0;
    double east = 0;
    std::optional<float> height;  ///< Metres.
};

MapCoordinates map_coordinates_of(LandblockId block, const Vec3& point);

/// "42.1N, 33.6E". With one decimal, which names a landcell.
std::string to_string(const MapCoordinates& coordinates);

}  // namespace datscope
