// The list that both searches fill, and the questions that are asked of it.
#include <algorithm>

#include "libphysics/world/cell_search.hpp"

namespace datscope {

void CellList::clear() {
    cells_.clear();
    overflowed = false;
    met_interior = false;
    portal_tests = 0;
}

bool CellList::contains(CellId id) const {
    for (const CellRef& cell : cells_) {
        if (cell.id == id) return true;
    }
    return false;
}

void CellList::add(const CellRef& cell) {
    if (contains(cell.id)) return;
    if (cells_.size() < max_size) {
        cells_.push_back(cell);
    } else {
        overflowed = true;
    }
}

void CellList::remove_at(std::size_t index) {
    cells_[index] = cells_.back();
    cells_.pop_back();
}

std::vector<CellId> CellList::present_ids() const {
    std::vector<CellId> ids;
    present_ids(ids);
    return ids;
}

void CellList::present_ids(std::vector<CellId>& out) const {
    out.clear();
    out.reserve(cells_.size());
    for (const CellRef& cell : cells_) {
        if (cell.is_present()) out.push_back(cell.id);
    }
    if (out.size() > 1) std::sort(out.begin(), out.end());
}

void prune_to_visible(const Room& start, CellList& found) {
    for (std::size_t i = 0; i < found.size();) {
        if (found[i].id == start.id ||
            std::ranges::find(start.visible_cells, found[i].id) != start.visible_cells.end()) {
            ++i;
        } else {
            found.tell({SearchTest::not_visible, found[i].id});
            found.remove_at(i);
        }
    }
}

CellRef containing_cell(const CellList& found, LandblockId block, const DVec3& point) {
    CellRef landcell;
    for (const CellRef& cell : found) {
        if (!cell.is_present() || !cell.holds(point - block_offset(block, cell.id.landblock()))) continue;
        if (cell.room != nullptr) return cell;
        landcell = cell;
    }
    return landcell;
}

std::optional<Position> settle_cell(CellLocator& cells, const Position& given, const DVec3& test_point) {
    if (given.cell.is_indoor()) {
        const CellRef stated = cells.find(given.cell);
        if (!stated.is_present()) return std::nullopt;
        if (stated.holds(test_point)) return given;
        for (const CellId id : stated.room->visible_cells) {
            const Room* visible = stated.block->room(id);
            if (visible != nullptr && visible->holds(test_point)) return Position{id, given.frame};
        }
        if (!stated.room->seen_outside) return std::nullopt;
    } else if (!given.cell.is_landcell() && given.cell.record() != given.cell.landblock().terrain_record()) {
        return std::nullopt;
    }
    const std::optional<OutdoorPoint> under = normalise_outdoors(given.cell.landblock(), given.frame.origin);
    if (!under || !cells.find(under->cell).is_present()) return std::nullopt;
    return Position{under->cell, {under->point, given.frame.rotation}};
}

}  // namespace datscope
