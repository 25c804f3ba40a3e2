#include "libphysics/world/neighbours.hpp"

#include <set>

namespace datscope {

std::vector<LandblockId> with_neighbours(const std::vector<LandblockId>& landblocks) {
    std::set<LandblockId> all(landblocks.begin(), landblocks.end());
    for (const LandblockId block : landblocks) {
        for (const int dx : {-1, 0, 1}) {
            for (const int dy : {-1, 0, 1}) {
                if (const auto beside = LandblockId::at(block.x() + dx, block.y() + dy)) all.insert(*beside);
            }
        }
    }
    return {all.begin(), all.end()};
}

}  // namespace datscope
