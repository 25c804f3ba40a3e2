// One thread's way to the cells of a World.
#pragma once

#include <map>
#include <memory>

#include "datscope/physics/world.hpp"

namespace datscope {

/// A cell id and, if that cell is present, what it is.
struct CellRef {
    CellId id;
    const LandblockStructure* block = nullptr;  ///< Null if the cell is not present.
    const Room* room = nullptr;                 ///< Null for a landcell.

    bool is_present() const { return block != nullptr; }
    /// These need a present cell.
    const PlacedBuilding* building() const { return room != nullptr ? nullptr : block->building_in(id); }
    std::uint32_t restriction() const {
        return room != nullptr ? room->restriction : block->landcells[id.low_word() - 1U].restriction;
    }
    /// The point is in the cell's own landblock. A landcell holds it at any height.
    bool holds(const DVec3& point) const;
};

/// Holds on to every landblock that it has been asked for, so that what it returns stays valid until `release`, and
/// asking again takes no lock and allocates nothing.
class CellLocator {
public:
    explicit CellLocator(const World& world) : world_(&world) {}
    CellLocator(const CellLocator&) = delete;
    CellLocator& operator=(const CellLocator&) = delete;

    const World& world() const { return *world_; }

    CellRef find(CellId id);
    const LandblockStructure& structure(LandblockId id) { return *held(id).structure; }
    /// The cell's object list. The first call for a landblock builds the objects of all nine around it.
    std::span<const Object* const> objects_in(const CellRef& cell);

    std::size_t landblocks_held() const { return held_.size(); }
    void release();

private:
    struct Held {
        std::shared_ptr<const LandblockStructure> structure;
        std::shared_ptr<const LandblockLists> lists;
    };

    Held& held(LandblockId id) { return latest_ != nullptr && latest_id_ == id ? *latest_ : hold(id); }
    Held& hold(LandblockId id);

    const World* world_;
    std::map<LandblockId, Held> held_;
    Held* latest_ = nullptr;
    LandblockId latest_id_;
};

}  // namespace datscope
