#include "libphysics/world/cell_locator.hpp"

#include <set>

#include "libphysics/world/stages.hpp"

namespace datscope {

bool CellRef::holds(const DVec3& point) const {
    return room != nullptr ? room->holds(point) : block->terrain->triangle_under(id, point.x, point.y).has_value();
}

CellRef CellLocator::find(CellId id) {
    if (!id.is_landcell() && !id.is_indoor()) return {id};
    const LandblockStructure& block = structure(id.landblock());
    if (id.is_landcell()) return {id, block.terrain ? &block : nullptr};
    const Room* room = block.room(id);
    return {id, room != nullptr ? &block : nullptr, room};
}

std::span<const Object* const> CellLocator::objects_in(const CellRef& cell) {
    Held& block = held(cell.id.landblock());
    if (!block.lists) block.lists = world_->lists(cell.id.landblock());
    return block.lists->objects_in(cell.id);
}

void CellLocator::build_own(LandblockId id) {
    Held& block = held_[id];
    if (!block.structure) block.structure = std::make_shared<const LandblockStructure>(build_structure(*world_, id));
}

void CellLocator::release() {
    held_.clear();
    latest_ = nullptr;
}

CellLocator::Held& CellLocator::hold(LandblockId id) {
    Held& block = held_[id];
    if (!block.structure) block.structure = world_->structure(id);
    latest_ = &block;
    latest_id_ = id;
    return block;
}

std::vector<CellId> landcells_around(CellId landcell) {
    std::vector<CellId> cells;
    for (int around = 0; around < 9; ++around) {
        if (const CellId cell = landcell_at_grid(grid_x(landcell) + around / 3 - 1, grid_y(landcell) + around % 3 - 1))
            cells.push_back(cell);
    }
    return cells;
}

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
