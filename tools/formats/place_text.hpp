// Places as people write them (docs/model/ecosystem.md 1.1 and 1.2).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libphysics/world/cell_locator.hpp"

namespace datscope::tools {

/// What a place needs besides its own words.
struct PlaceSetting {
    /// The point is in the frame of a client with this streaming centre. Map coordinates never are.
    std::optional<LandblockId> center;
    /// Without a centre, a bare "x y z" is relative to this cell's landblock.
    std::optional<CellId> near;
};

struct Place {
    /// Relative to its cell's landblock. A stated cell is kept as it was given, right or wrong.
    Position position;
    /// If not, the cell is the room that holds the point, else the landcell under it.
    bool cell_stated = false;
    /// If not, the place is on the terrain.
    bool height_stated = false;
    /// Where another reading would be another place or rotation: which was taken, and how to ask for the other.
    std::vector<std::string> notes;
};

/// Finds the place among whatever words surround it. Safe on any bytes. A stated cell need not be in the DATs.
Result<Place> read_place(CellLocator& cells, std::string_view text, const PlaceSetting& setting = {});

/// Three numbers with commas or spaces between them, perhaps in brackets: "0.5,0,0".
Result<Vec3> parse_vector(std::string_view text);

/// "42.1N, 33.6E"
std::string map_coordinates_text(LandblockId block, const Vec3& point);

}  // namespace datscope::tools
