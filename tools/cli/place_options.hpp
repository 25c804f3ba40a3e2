// PLACE and --center.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datscope/physics/place_text.hpp"
#include "tools/cli/command.hpp"

namespace datscope::tools {

struct PlaceOptions {
    std::vector<std::string> words;  ///< All the positional arguments.
    std::optional<std::string> center;
};

void add_place_options(Command& command, PlaceOptions& options);

/// The landblock of a --center, if there is one. Refuses if it is no landblock.
std::optional<LandblockId> resolve_center(const std::optional<std::string>& center);

/// The PLACE. Refuses if there is none or it makes no sense, and tells its notes on standard error.
PastedPlace resolve_place(Context& context, const PlaceOptions& options);

/// The same for a PLACE that may be a start and a goal: one place, or two.
std::vector<PastedPlace> resolve_places(Context& context, const PlaceOptions& options);

/// A further place, such as that of --to, under the same --center. A bare "x,y,z" is in the landblock of `first`.
PastedPlace resolve_further_place(Context& context, const PlaceOptions& options, const std::string& text,
                                  const Position& first);

}  // namespace datscope::tools
