#include "libphysics/world/locate.hpp"

#include <algorithm>
#include <array>

#include "libphysics/geometry/center_frame.hpp"

namespace datscope {
namespace {

/// Heights over a place at which rooms are tried: the player's foot centre, then just clear of the floor, since a point
/// exactly on a floor is also in the room below.
constexpr std::array test_heights{0.475, standing_height};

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
    for (const LandblockId id : with_neighbours({under})) {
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
    const std::optional<Terrain::Ground> ground = cells.find(at.cell).ground_at(at.point);
    return ground && at.point.z + test_heights.front() > ground->height;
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
    const std::shared_ptr<const LandblockObjects> block = world.objects(key.home.landblock());
    for (const Object& object : block->objects) {
        const ObjectKey exact{key.kind, key.model, key.home, key.index, object.frame.origin()};
        if (key_of(object) == exact && glm::distance(wide(exact.origin), wide(key.origin)) <= rounding) return exact;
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
