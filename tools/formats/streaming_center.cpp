#include "tools/formats/streaming_center.hpp"

#include "libphysics/audit/client_frames.hpp"
#include "libphysics/probe/locate.hpp"

namespace datscope::tools {

std::optional<LandblockId> infer_center(const Vec3& world, LandblockId block, const Vec3& local) {
    return center_with_corner_at(block, wide(world) - wide(local));
}

std::optional<LandblockId> infer_center(CellLocator& cells, const Vec3& world, CellId cell) {
    if (cell.is_landcell()) return infer_center(world, cell.landblock(), narrow(landcell_middle(cell)));
    const Room* room = cells.find(cell).room;
    if (room == nullptr) return std::nullopt;
    return infer_center(world, cell.landblock(), narrow(room_middle(*room)));
}

}  // namespace datscope::tools
