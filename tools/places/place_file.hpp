// A file of places: a list with one on each line, ACE's SQL, or a mixture of the two.
#pragma once

#include <cstdint>
#include <functional>

#include "datscope/physics/place_text.hpp"
#include "tools/io/text_input.hpp"

namespace datscope::tools {

struct PlaceFileTally {
    std::uint64_t rows = 0;               ///< Of the two tables that hold places.
    std::uint64_t rows_without_cell = 0;  ///< Those of them that are not visited.
    std::uint64_t unsupported = 0;        ///< Statements that change those tables other than by VALUES.
    std::uint64_t first_unsupported_line = 0;
};

/// Visits each line or row that is meant for a place, readable or not. Fails only if the input itself does.
Result<PlaceFileTally> for_each_place(TextInput& input, const World& world, const PlaceSetting& setting,
                                      const std::function<void(std::uint64_t line, Result<PastedPlace> place)>& visit);

}  // namespace datscope::tools
