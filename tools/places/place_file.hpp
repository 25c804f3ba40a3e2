// A file with a place on each line: a list, a database's table, or exported SQL.
#pragma once

#include <cstdint>
#include <functional>

#include "datscope/physics/place_text.hpp"
#include "tools/io/text_input.hpp"

namespace datscope::tools {

/// Visits each line that is meant for a place, readable or not. Fails only if the input itself does.
Result<void> for_each_place(TextInput& input, const World& world, const PlaceSetting& setting,
                            const std::function<void(std::uint64_t line, Result<PastedPlace> place)>& visit);

}  // namespace datscope::tools
