#include "datscope/dat/check.hpp"

#include <map>
#include <utility>

namespace datscope {

std::vector<LandblockRectangle> as_rectangles(std::span<const LandblockId> landblocks) {
    std::vector<LandblockRectangle> rectangles;
    std::map<std::pair<int, int>, std::size_t> latest_with_rows;
    for (std::size_t at = 0; at < landblocks.size();) {
        const LandblockId south = landblocks[at];
        LandblockId north = south;
        while (++at < landblocks.size() && landblocks[at].x() == south.x() && landblocks[at].y() == north.y() + 1) {
            north = landblocks[at];
        }
        // A run of one column widens the rectangle that has the same rows and ends in the column before.
        const auto [latest, is_first] = latest_with_rows.try_emplace({south.y(), north.y()});
        if (!is_first && rectangles[latest->second].last.x() + 1 == south.x()) {
            rectangles[latest->second].last = north;
        } else {
            latest->second = rectangles.size();
            rectangles.push_back({south, north});
        }
    }
    return rectangles;
}

std::string to_string(const LandblockRectangle& rectangle) {
    const std::string first = to_string(rectangle.first);
    return rectangle.first == rectangle.last ? first : first + "-" + to_string(rectangle.last);
}

}  // namespace datscope
