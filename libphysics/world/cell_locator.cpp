#include "libphysics/world/cell_locator.hpp"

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

}  // namespace datscope
