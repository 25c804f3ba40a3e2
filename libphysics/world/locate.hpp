// Finding the cell that really holds a point, a point for a cell, and an object by its key. The client looks only at
// the stated room and its visible list (docs/model/world.md 9.2); this looks at every room that could hold the point.
#pragma once

#include <optional>
#include <vector>

#include "datscope/physics/observer.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// How far above a floor the client puts the feet of someone who stands on it, in metres.
inline constexpr double standing_height = 0.005;

/// It has rooms, and none of them is seen from outside.
bool is_dungeon(const LandblockStructure& block);

/// In its landblock, at height 0.
inline DVec3 landcell_middle(CellId landcell) {
    return landcell_size * DVec3(landcell.column() + 0.5, landcell.row() + 0.5, 0);
}

/// The same on the terrain.
DVec3 middle_of_ground(const Terrain& terrain, CellId landcell);

/// `frame` is in the landblock of `stated`, whose low word may be 0 for "somewhere in this landblock".
///
/// The stated room comes first, and then any other room that a player could be in (room_access.hpp), and then the
/// landcell. A room holds a place if it holds the point, or the centre of the foot of a player who stands there, by
/// which the client goes. Nothing if the place is outside every room of a dungeon, or over a landblock that the DATs
/// lack.
std::optional<Position> locate(CellLocator& cells, CellId stated, const Frame& frame);

/// On the floor in the middle of a room. A room's own origin is often outside it: a building's rooms share its frame.
Position middle_of_floor(const Room& room);

/// `frame` is in `block`. Without a cell, the position is that in the landcell under it, in whichever landblock.
Position position_of(LandblockId block, CellId cell, const Frame& frame);

/// Where to go and look at a frame of `block`: in the cell that holds it, failing that in the landcell under it.
Position best_position_of(CellLocator& cells, LandblockId block, const Frame& frame);

/// Gives each position the cell that really holds it, if any does, so that `datprobe at` accepts its @teleloc line. An
/// object's home need not: a building stands in a landcell, with its origin in one of its rooms. For one thread.
class PlacesToGo {
public:
    explicit PlacesToGo(const World& world) : cells_(world), neighbours_(world.aside()) {}

    Position operator()(const Position& position);
    /// Without a finite frame, the middle of its room or landblock.
    Position operator()(LandblockId block, const DroppedObject& dropped);

private:
    CellLocator cells_;
    CellLocator neighbours_;  ///< Their faults are no part of a report on this landblock.
};

/// In its landblock. The rooms of a building share its origin, which is in few of them.
DVec3 room_middle(const Room& room);

/// The streaming centre under which a client's `point` is in or near that cell. Nothing if that is off the map, or for
/// a room that the DATs lack.
std::optional<LandblockId> infer_center(CellLocator& cells, const Vec3& point, CellId cell);

/// The object that a key means, whose origin may have been rounded in print. Nothing if the DATs place none such. One
/// of the server's goes by its guid alone.
std::optional<ObjectKey> find_object(const World& world, const ObjectKey& key);

/// Nothing unless the World has made an object of that instance.
std::optional<ObjectKey> find_server_object(const World& world, std::uint32_t guid);
/// The same, in that landblock alone.
std::optional<ObjectKey> find_server_object(const World& world, LandblockId id, std::uint32_t guid);

/// Every object of that model in the landblock and the eight around it.
std::vector<ObjectKey> find_objects(const World& world, LandblockId middle, RecordId model);

}  // namespace datscope
