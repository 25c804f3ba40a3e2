// One thread's way to the cells of a World.
#pragma once

#include <cstdlib>
#include <map>
#include <memory>
#include <vector>

#include "datscope/physics/world.hpp"

namespace datscope {

/// A cell id and, if that cell is present, what it is.
struct CellRef {
    CellId id;
    const LandblockStructure* block = nullptr;  ///< Null if the cell is not present.
    const Room* room = nullptr;                 ///< Null for a landcell.

    bool is_present() const { return block != nullptr; }
    /// The terrain under a point of the cell's landblock. Nothing unless this is a present landcell and the point is
    /// over it.
    std::optional<Terrain::Ground> ground_at(const Vec3& point) const {
        return is_present() && room == nullptr ? block->terrain->ground_at(id, point.x, point.y) : std::nullopt;
    }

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
    std::shared_ptr<const LandblockStructure> share(LandblockId id) { return held(id).structure; }
    /// For a landblock that is looked at once. The World does not keep it, so this thread frees what it has allocated.
    void build_own(LandblockId id);
    /// The cell's object list. The first call for a landblock builds the objects of all nine around it.
    std::span<const Object* const> objects_in(const CellRef& cell);

    std::size_t landblocks_held() const { return held_.size(); }
    void release();
    /// Between the lines of a file, whose places can be all over the map.
    void release_if_large() {
        if (landblocks_held() > 64) release();
    }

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

/// The landblocks and the eight around each that are on the map, present or not: ascending, each once.
std::vector<LandblockId> with_neighbours(const std::vector<LandblockId>& landblocks);

/// The landcell and the eight around it that are on the map, present or not.
std::vector<CellId> landcells_around(CellId landcell);

inline bool are_adjacent(LandblockId a, LandblockId b) {
    return std::abs(a.x() - b.x()) <= 1 && std::abs(a.y() - b.y()) <= 1;
}

/// A room's walls in the form of an object's shape, so that one piece of code can test both. `gfxobj` is the
/// Environment, and `index` the CellStruct.
inline Shape walls_of(const Room& room) {
    return {.type = ShapeSource::bsp,
            .index = room.shape->cell_struct,
            .frame = room.frame.frame(),
            .gfxobj = room.shape->environment,
            .mesh = &room.shape->physics};
}

}  // namespace datscope
