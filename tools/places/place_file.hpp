// A file of places: a list with one on each line, ACE's SQL, or a mixture of the two.
#pragma once

#include <cstdint>
#include <functional>

#include "datscope/physics/place_text.hpp"
#include "tools/ace/spawn_line.hpp"
#include "tools/io/text_input.hpp"

namespace datscope::tools {

struct PlaceFileTally {
    std::uint64_t rows = 0;               ///< Of the two tables that hold places.
    std::uint64_t rows_without_cell = 0;  ///< Those of them that are not visited.
    std::uint64_t unsupported = 0;        ///< Statements that change those tables other than by VALUES.
    std::uint64_t first_unsupported_line = 0;
};

/// Where in the file a place is, and which of the server's objects it is meant for.
struct PlaceOrigin {
    std::uint64_t line = 0;
    std::uint32_t guid = 0;          ///< Of an instance's row or a "couldn't spawn" line.
    std::optional<SpawnLine> spawn;  ///< It lasts only for the visit.
};

using PlaceVisit = std::function<void(const PlaceOrigin& origin, Result<PastedPlace> place)>;

/// Visits each line or row that is meant for a place, readable or not. Fails only if the input itself does.
Result<PlaceFileTally> for_each_place(TextInput& input, const World& world, const PlaceSetting& setting,
                                      const PlaceVisit& visit);

}  // namespace datscope::tools
