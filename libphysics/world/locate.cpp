#include "libphysics/world/locate.hpp"

#include <algorithm>
#include <array>

#include "libdat/records/geometry.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "libphysics/world/room_access.hpp"
#include "libphysics/world/spawning.hpp"

namespace datscope {
namespace {

/// Heights over a place at which rooms are tried: the player's foot centre, then just clear of the floor, since a point
/// exactly on a floor is also in the room below.
constexpr std::array test_heights{0.475, standing_height};

/// A place as it is tried against the rooms of any landblock.
struct TestPoint {
    LandblockId block;
    DVec3 point;

    DVec3 in_landblock_of(const Room& room) const { return point + block_offset(room.id.landblock(), block); }
    bool is_in(const Room& room) const { return room.holds(in_landblock_of(room)); }
};

/// What speaks against a room that was not stated.
struct Rival {
    bool is_outdoors = false;  ///< No room was stated, so a building's room needs a floor there.
    bool holds_place = false;  ///< The stated landcell holds the place above its terrain, so no dungeon is meant.
};

bool may_offer(const LandblockStructure& block, const Room& room, const TestPoint& test, const Rival& rival) {
    switch (way_into(block, room)) {
        case WayIn::building: return !rival.is_outdoors || has_floor_under(block, room, test.in_landblock_of(room));
        case WayIn::teleport: return !rival.holds_place;
        case WayIn::none: break;
    }
    return false;
}

/// Buildings reach over landblock borders. So do dungeons, by far, but they are no part of their neighbours.
enum class Rooms : bool { all, seen_outside };

const Room* room_holding(const LandblockStructure& block, Rooms rooms, const TestPoint& test, const Rival& rival) {
    const auto found = std::ranges::find_if(block.rooms, [&](const Room& room) {
        return (rooms == Rooms::all || room.seen_outside) && test.is_in(room) && may_offer(block, room, test, rival);
    });
    return found == block.rooms.end() ? nullptr : &*found;
}

const Room* other_room_holding(CellLocator& cells, const Room* stated, const TestPoint& test, const Rival& rival) {
    if (stated != nullptr) {
        for (const CellId id : stated->visible_cells) {
            const Room* room = cells.find(id).room;
            if (room != nullptr && test.is_in(*room)) return room;
        }
    }
    return room_holding(cells.structure(test.block), Rooms::all, test, rival);
}

/// In the landblocks around `under`, but for that of the test point, which has been searched.
const Room* room_of_neighbour_holding(CellLocator& cells, LandblockId under, const TestPoint& test,
                                      const Rival& rival) {
    for (int around = 0; around < 9; ++around) {
        const std::optional<LandblockId> id = LandblockId::at(under.x() + around / 3 - 1, under.y() + around % 3 - 1);
        if (!id || id == test.block) continue;
        const Rooms rooms = id == under ? Rooms::all : Rooms::seen_outside;
        if (const Room* room = room_holding(cells.structure(*id), rooms, test, rival)) return room;
    }
    return nullptr;
}

bool is_above_terrain(CellLocator& cells, CellId landcell, const Vec3& point) {
    const std::optional<Terrain::Ground> ground = cells.find(landcell).ground_at(point);
    return ground && point.z + test_heights.front() > ground->height;
}

/// Whether a point that no room of the stated landblock holds is in the open air, and not in a dungeon's void.
bool is_outdoors(CellLocator& cells, CellId stated, const OutdoorPoint& at) {
    if (!stated.is_indoor()) return true;
    const LandblockStructure& block = cells.structure(stated.landblock());
    const Room* room = block.room(stated);
    if (block.rooms.empty() || (room != nullptr && room->seen_outside)) return true;
    return !is_dungeon(block) && is_above_terrain(cells, at.cell, at.point);
}

/// `neighbours` serves for the other landblocks.
std::optional<Position> locate_among(CellLocator& cells, CellLocator& neighbours, CellId stated, const Frame& frame) {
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
    const Rival rival{!stated.is_indoor(), stated.is_landcell() && is_above_terrain(cells, stated, frame.origin)};
    for (const double height : test_heights) {
        if (const Room* room = other_room_holding(cells, stated_room, raised(height), rival)) return position_in(*room);
    }

    const std::optional<OutdoorPoint> outdoors = normalise_outdoors(block, frame.origin);
    if (!outdoors || !is_outdoors(cells, stated, *outdoors)) return std::nullopt;
    for (const double height : test_heights) {
        const Room* room = room_of_neighbour_holding(neighbours, outdoors->cell.landblock(), raised(height), rival);
        if (room != nullptr) return position_in(*room);
    }
    if (!(outdoors->cell.landblock() == block ? cells : neighbours).find(outdoors->cell).is_present())
        return std::nullopt;
    return Position{outdoors->cell, {outdoors->point, frame.rotation}};
}

}  // namespace

bool is_dungeon(const LandblockStructure& block) {
    return !block.rooms.empty() && std::ranges::none_of(block.rooms, &Room::seen_outside);
}

std::optional<Position> locate(CellLocator& cells, CellId stated, const Frame& frame) {
    return locate_among(cells, cells, stated, frame);
}

DVec3 middle_of_ground(const Terrain& terrain, CellId landcell) {
    const DVec3 middle = landcell_middle(landcell);
    return {middle.x, middle.y, terrain.ground_at(landcell, middle.x, middle.y)->height};
}

Position middle_of_floor(const Room& room) {
    const RoomShape& shape = *room.shape;
    DVec3 point = (wide(shape.box.min) + wide(shape.box.max)) / 2.0;
    // Down to the first side of the volume, which on a ramp is above the bottom of the box.
    double drop = point.z - shape.box.min.z;
    for (const Plane& side : shape.volume) {
        if (side.normal.z > epsilon) drop = std::min(drop, height_over(side, point) / side.normal.z);
    }
    point.z += standing_height - drop;
    return {room.id, {narrow(room.frame.out(point)), {}}};
}

Position position_of(LandblockId block, CellId cell, const Frame& frame) {
    if (cell) return {cell, frame};
    const std::optional<OutdoorPoint> under = normalise_outdoors(block, frame.origin);
    return under ? Position{under->cell, {under->point, frame.rotation}}
                 : Position{CellId::landcell(block, 0, 0), frame};
}

Position best_position_of(CellLocator& cells, LandblockId block, const Frame& frame) {
    if (const std::optional<Position> held = locate(cells, CellId(block, 0), frame)) return *held;
    return position_of(block, CellId(), frame);
}

Position PlacesToGo::operator()(const Position& position) {
    cells_.release_if_large();
    neighbours_.release_if_large();
    return locate_among(cells_, neighbours_, position.cell, position.frame).value_or(position);
}

Position PlacesToGo::operator()(LandblockId block, const DroppedObject& dropped) {
    if (is_finite(dropped.frame)) return (*this)(position_of(block, dropped.cell, dropped.frame));
    const CellRef near = cells_.find(dropped.cell ? dropped.cell : CellId::landcell(block, 4, 4));
    if (near.room != nullptr) return (*this)(middle_of_floor(*near.room));
    const DVec3 middle = near.is_present() ? middle_of_ground(*near.block->terrain, near.id) : landcell_middle(near.id);
    return (*this)({near.id, {narrow(middle)}});
}

DVec3 room_middle(const Room& room) {
    return room.frame.out((wide(room.shape->box.min) + wide(room.shape->box.max)) / 2.0);
}

std::optional<LandblockId> infer_center(CellLocator& cells, const Vec3& point, CellId cell) {
    const Room* room = cell.is_landcell() ? nullptr : cells.find(cell).room;
    if (room == nullptr && !cell.is_landcell()) return std::nullopt;
    return center_with_corner_at(cell.landblock(),
                                 wide(point) - (room != nullptr ? room_middle(*room) : landcell_middle(cell)));
}

std::optional<ObjectKey> find_object(const World& world, const ObjectKey& key) {
    constexpr double rounding = 0.002;
    if (key.kind == ObjectKind::server) return find_server_object(world, key.index);
    const std::shared_ptr<const LandblockObjects> block = world.objects(key.home.landblock());
    for (const Object& object : block->objects) {
        const ObjectKey exact{key.kind, key.model, key.home, key.index, object.frame.origin()};
        if (key_of(object) == exact && glm::distance(wide(exact.origin), wide(key.origin)) <= rounding) return exact;
    }
    return std::nullopt;
}

std::optional<ObjectKey> find_server_object(const World& world, LandblockId id, std::uint32_t guid) {
    const std::shared_ptr<const LandblockObjects> block = world.objects(id);
    for (const Object& object : block->objects) {
        if (object.weenie != nullptr && object.guid() == guid) return key_of(object);
    }
    return std::nullopt;
}

std::optional<ObjectKey> find_server_object(const World& world, std::uint32_t guid) {
    const InstanceRow* row = world.population() != nullptr ? world.population()->instance(guid) : nullptr;
    if (row == nullptr) return std::nullopt;
    const LandblockId stated = row->cell.landblock();
    for (const LandblockId id : {stated, position_of(stated, CellId(), row->frame).cell.landblock()}) {
        if (const std::optional<ObjectKey> object = find_server_object(world, id, guid)) return object;
    }
    return std::nullopt;
}

std::vector<ObjectKey> find_objects(const World& world, LandblockId middle, RecordId model) {
    std::vector<ObjectKey> found;
    for (const LandblockId id : with_neighbours({middle})) {
        const std::shared_ptr<const LandblockObjects> block = world.objects(id);
        for (const Object& object : block->objects) {
            if (object.model_id == model) found.push_back(key_of(object));
        }
    }
    return found;
}

}  // namespace datscope
