// Many landblocks in few words.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "datscope/dat/ids.hpp"

namespace datscope {

struct LandblockRectangle {
    LandblockId first;  ///< South-west.
    LandblockId last;   ///< North-east.

    int size() const { return (last.x() - first.x() + 1) * (last.y() - first.y() + 1); }
};

/// Rectangles that hold exactly these ascending landblocks, each once, in the order of their first corners.
std::vector<LandblockRectangle> as_rectangles(std::span<const LandblockId> landblocks);

/// "0xA9B4" or "0xA9B3-0xAAB5", as --landblock takes it.
std::string to_string(const LandblockRectangle& rectangle);

}  // namespace datscope
