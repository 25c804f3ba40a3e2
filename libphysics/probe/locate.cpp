#include "libphysics/probe/locate.hpp"

#include <algorithm>
#include <array>

namespace datscope {
namespace {

/// Heights over a place at which rooms are tried: the player's foot centre, then just clear of the floor, since a point
/// exactly on a floor is also in the room below.
constexpr std::array test_heights{0.475, 0.005};

/// A place as it is tried against the rooms of any landblock.
struct TestPoint {
    LandblockId block;
    DVec3 point;

    bool is_in(const Room& room) const { return room.holds(point + block_offset(room.id.landblock(), block)); }
};

template <class Eligible>
const Room* first_room_holding(const LandblockStructure& block, const TestPoint& test, const Eligible& eligible) {
    const auto found =
        std::ranges::find_if(block.rooms, [&](const Room& room) { return eligible(room) && test.is_in(room); });
    return found == block.rooms.end() ? nullptr : &*found;
}

const Room* other_room_holding(CellLocator& cells, const Room* stated, const TestPoint& test) {
    if (stated != nullptr) {
        for (const CellId id : stated->visible_cells) {
            const Room* room = cells.find(id).room;
            if (room != nullptr && test.is_in(*room)) return room;
        }
    }
    return first_room_holding(cells.structure(test.block), test, [](const Room& room) { return !room.leftover; });
}

/// Buildings reach over landblock borders. So do dungeons, by far, but they are no part of their neighbours.
const Room* building_room_holding(CellLocator& cells, LandblockId under, const TestPoint& test) {
    for (const LandblockId id : landblocks_around(under)) {
        const Room* room = first_room_holding(cells.structure(id), test, [&](const Room& candidate) {
            return !candidate.leftover && (candidate.seen_outside || id == under);
        });
        if (room != nullptr) return room;
    }
    return nullptr;
}

/// Whether a point that no room of the stated landblock holds is in the open air, and not in a dungeon's void.
bool is_outdoors(CellLocator& cells, CellId stated, const OutdoorPoint& at) {
    if (!stated.is_indoor()) return true;
    const LandblockStructure& block = cells.structure(stated.landblock());
    const Room* room = block.room(stated);
    if (block.rooms.empty() || (room != nullptr && room->seen_outside)) return true;
    if (is_dungeon(block)) return false;
    const std::optional<double> ground = terrain_height(cells.find(at.cell), at.point.x, at.point.y);
    return ground && at.point.z + test_heights.front() > *ground;
}

}  // namespace

bool is_dungeon(const LandblockStructure& block) {
    return !block.rooms.empty() && std::ranges::none_of(block.rooms, &Room::seen_outside);
}

std::optional<Position> locate(CellLocator& cells, CellId stated, const Frame& frame) {
    const LandblockId block = stated.landblock();
    const auto raised = [&](double height) { return TestPoint{block, wide(frame.origin) + DVec3(0, 0, height)}; };
    const auto position_in = [&](const Room& room) {
        return Position{room.id,
                        {narrow(wide(frame.origin) + block_offset(room.id.landblock(), block)), frame.rotation}};
    };

    const Room* stated_room = stated.is_indoor() ? cells.find(stated).room : nullptr;
    for (const double height : test_heights) {
        if (stated_room != nullptr && raised(height).is_in(*stated_room)) return position_in(*stated_room);
    }
    for (const double height : test_heights) {
        if (const Room* room = other_room_holding(cells, stated_room, raised(height))) return position_in(*room);
    }

    const std::optional<OutdoorPoint> outdoors = normalise_outdoors(block, frame.origin);
    if (!outdoors || !is_outdoors(cells, stated, *outdoors)) return std::nullopt;
    for (const double height : test_heights) {
        const Room* room = building_room_holding(cells, outdoors->cell.landblock(), raised(height));
        if (room != nullptr) return position_in(*room);
    }
    if (!cells.find(outdoors->cell).is_present()) return std::nullopt;
    return Position{outdoors->cell, {outdoors->point, frame.rotation}};
}

std::optional<double> terrain_height(const CellRef& landcell, double x, double y) {
    if (!landcell.is_present() || landcell.room != nullptr) return std::nullopt;
    const Terrain& terrain = *landcell.block->terrain;
    const std::optional<int> triangle = terrain.triangle_under(landcell.id, x, y);
    if (!triangle) return std::nullopt;
    return ground_height(terrain.plane(landcell.id, *triangle), x, y);
}

}  // namespace datscope
