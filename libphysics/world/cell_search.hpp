// Which cells a volume is in: the client's two searches (docs/model/world.md 8.2 to 8.4) and its two ways of finding
// the cell of a point (9).
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "libphysics/world/cell_locator.hpp"
#include "libphysics/world/search_step.hpp"

namespace datscope {

/// What a search finds: ids in the order of adding, present or not. Reusing one avoids allocation.
class CellList {
public:
    /// Retail's largest known object is in 25 cells.
    static constexpr std::size_t max_size = 1024;

    void clear();
    bool contains(CellId id) const;
    /// Appends the cell unless it is there already or the list is full.
    void add(const CellRef& cell);
    /// Tells the observer why. The step needs no `cell`.
    void add(const CellRef& cell, const SearchStep& why) {
        if (observer != nullptr && !contains(cell.id)) tell({why.test, cell.id, why.from, why.portal, why.volume});
        add(cell);
    }
    void tell(const SearchStep& step) const {
        if (observer != nullptr) observer->push_back(step);
    }
    /// The last entry moves into the gap, as in the client.
    void remove_at(std::size_t index);

    std::size_t size() const { return cells_.size(); }
    const CellRef& operator[](std::size_t index) const { return cells_[index]; }
    auto begin() const { return cells_.begin(); }
    auto end() const { return cells_.end(); }
    void reserve_all() { cells_.reserve(max_size); }

    /// The ids of the present cells, ascending.
    std::vector<CellId> present_ids() const;
    void present_ids(std::vector<CellId>& out) const;

    /// If it is set, each decision of a search is appended to it. `clear` leaves it alone.
    std::vector<SearchStep>* observer = nullptr;
    /// The search wanted more than `max_size` cells.
    bool overflowed = false;
    /// The search started indoors or touched a room through a building's portal.
    bool met_interior = false;
    /// A measure of the work that the search did, in tests of one volume against one portal.
    std::size_t portal_tests = 0;

private:
    std::vector<CellRef> cells_;
};

/// The sphere search, without pruning. The spheres are in the coordinates of `start`'s landblock.
void search_by_spheres(CellLocator& cells, CellId start, std::span<const Sphere> spheres, CellList& found);

/// Keeps only the room and the cells of its visible list.
void prune_to_visible(const Room& start, CellList& found);

/// The first room of the list that holds the point, else the last such landcell, else a cell that is not present.
/// The point is in `block`'s coordinates.
CellRef containing_cell(const CellList& found, LandblockId block, const DVec3& point);

/// What the box search knows of a part. Nothing in it is scaled.
struct PartVolume {
    const Transform* frame = nullptr;
    Box box;
    std::optional<Sphere> sphere;
    bool billboard = false;
};

/// The box search. The parts are in the coordinates of `home`'s landblock.
void search_by_boxes(CellLocator& cells, CellId home, std::span<const PartVolume> parts, CellList& found);

/// Whether neither search could leave `home`, for an object in that frame whose volumes are all within the box.
/// Indoors, only the box search is vouched for.
bool stays_at_home(const CellRef& home, const Box& box, const Transform& frame);

/// Where a position given from outside really is (docs/model/world.md 9.2): its cell corrected and, outdoors, its
/// origin normalised. `test_point` is the centre of the first sphere, in the position's landblock. Nothing if no
/// present cell takes it.
std::optional<Position> settle_cell(CellLocator& cells, const Position& given, const DVec3& test_point);

/// The room behind a portal of the building in `landcell`, or null if the portal is to be skipped. The portal's
/// `other_portal` is then a position in that room's list.
inline const Room* room_behind(const CellRef& landcell, const BuildingPortal& portal) {
    const Room* room = landcell.block->room(portal.other_cell);
    const bool usable = room != nullptr && portal.other_portal >= 0 &&
                        static_cast<std::size_t>(portal.other_portal) < room->portals.size();
    return usable ? room : nullptr;
}

}  // namespace datscope
