#include "tools/formats/streaming_center.hpp"

#include <cmath>

#include "libphysics/probe/locate.hpp"

namespace datscope::tools {

std::optional<LandblockId> infer_center(const Vec3& world, LandblockId block, const Vec3& local) {
    const DVec3 blocks_away = (wide(world) - wide(local)) / landblock_size;
    const bool within_map = std::abs(blocks_away.x) <= LandblockId::per_side &&  // False for NaN too.
                            std::abs(blocks_away.y) <= LandblockId::per_side;
    if (!within_map) return std::nullopt;
    return LandblockId::at(block.x() - static_cast<int>(std::lround(blocks_away.x)),
                           block.y() - static_cast<int>(std::lround(blocks_away.y)));
}

std::optional<LandblockId> infer_center(CellLocator& cells, const Vec3& world, CellId cell) {
    if (cell.is_landcell()) return infer_center(world, cell.landblock(), narrow(landcell_middle(cell)));
    const Room* room = cells.find(cell).room;
    if (room == nullptr) return std::nullopt;
    const Box& box = room->shape->box;
    return infer_center(world, cell.landblock(), narrow(room->frame.out((wide(box.min) + wide(box.max)) / 2.0)));
}

}  // namespace datscope::tools
