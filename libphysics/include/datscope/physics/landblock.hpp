// A landblock in its three immutable stages: structure, objects, and the cells' object lists.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "datscope/physics/object.hpp"
#include "datscope/physics/room.hpp"
#include "datscope/physics/terrain.hpp"

namespace datscope {

/// Something that the DATs or a server's rows name, and that is not created.
struct DroppedObject {
    ObjectKind kind = ObjectKind::static_object;
    RecordId model_id;
    std::uint32_t index = 0;  ///< As Object::index.
    CellId cell;              ///< Its room or landcell; 0 if it has none in this landblock.
    Frame frame;
    DropReason reason = DropReason::missing_model;
};

struct PlacedBuilding {
    Object object;
    std::vector<BuildingPortal> portals;
};

/// Stage 1: what needs no neighbour. A landblock that the file lacks has no terrain and no rooms.
struct LandblockStructure {
    static constexpr std::int32_t no_building = -1;

    struct Landcell {
        std::int32_t building = no_building;  ///< Position in `buildings` of the first that stands here.
        std::uint32_t restriction = 0;        ///< A server object's GUID, or 0.
    };

    LandblockId id;
    std::optional<Terrain> terrain;  ///< The landcells are present exactly when this is.
    std::array<Landcell, CellId::landcells_per_block> landcells{};
    std::optional<std::uint32_t> counted_rooms;  ///< The info record's count, if there is such a record.
    std::vector<PlacedModel> statics;            ///< As the info record lists them.
    std::vector<PlacedBuilding> buildings;       ///< Those that are created, in file order.
    std::vector<DroppedObject> dropped_buildings;
    std::vector<Room> rooms;  ///< The present ones, in ascending id.

    bool is_empty() const { return !terrain && rooms.empty(); }
    /// Null if it is not present.
    const Room* room(CellId cell) const;
    const PlacedBuilding* building_in(CellId landcell) const {
        const std::int32_t index = landcells[landcell.low_word() - 1U].building;
        return index == no_building ? nullptr : &buildings[static_cast<std::size_t>(index)];
    }
};

/// Stage 2: every object that the landblock creates, each with its cells.
struct LandblockObjects {
    std::shared_ptr<const LandblockStructure> structure;
    /// Buildings, statics, scenery and interior statics, each in the client's order; then the server's by guid.
    std::vector<Object> objects;
    std::vector<DroppedObject> dropped;
};

/// Stage 3: each cell's object list, gathered from the three by three landblocks around (docs/model/world.md 1.2).
struct LandblockLists {
    std::shared_ptr<const LandblockStructure> structure;
    std::vector<std::shared_ptr<const LandblockObjects>> sources;  ///< Keeps the listed objects alive.
    std::vector<std::vector<const Object*>> lists;                 ///< The 64 landcells, then the rooms.

    /// In the order in which a mover meets them. Buildings are in no list. Empty for a cell that is not present.
    std::span<const Object* const> objects_in(CellId cell) const;
};

}  // namespace datscope
