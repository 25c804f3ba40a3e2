#include "libphysics/audit/spawns/doorways.hpp"

#include <algorithm>

#include "datscope/physics/population.hpp"
#include "datscope/physics/query.hpp"
#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/world/locate.hpp"
#include "libphysics/world/registrar.hpp"
#include "libphysics/world/threshold.hpp"

namespace datscope {
namespace {

/// Metres before and behind a portal.
constexpr double doorway_approach = 1;

bool is_near_threshold(const Object& object, const DVec3& threshold) {
    constexpr double reach_of_a_player = 2;
    return std::ranges::any_of(shapes_of(object), [&](const Shape& shape) {
        const Sphere bounds = bounds_of(shape);
        return glm::distance(wide(bounds.center), threshold) <= bounds.radius + doorway_approach + reach_of_a_player;
    });
}

}  // namespace

DoorwayWalks::DoorwayWalks(CellLocator& cells) : cells_(cells), resolver_(cells.world()) {
    if (const Result<Mover> player = resolve_mover(cells.world(), {})) player_ = *player;
    if (player_) player_->flags.bypasses_restrictions = true;
}

/// It aims again after each slide, as a player who is turned aside by a post does.
bool DoorwayWalks::arrives(MoverState state, const Position& goal) {
    constexpr int most_moves = 8;
    constexpr double near_enough = 0.25;
    for (int move = 0; move <= most_moves; ++move) {
        const DVec3 left = displacement(state.position, goal) * DVec3(1, 1, 0);
        if (glm::length(left) <= near_enough) return true;
        const Result<MoveResult> moved = resolver_.move_by(*player_, state, narrow(left));
        if (!moved || moved->status != MoveStatus::ok) break;
        state = moved->state;
    }
    return false;
}

std::optional<Position> DoorwayWalks::start_of_blocked_walk(const Object& object, const Room& room,
                                                            const RoomPortal& portal) {
    const std::optional<Threshold> foot = portal.face->has_plane ? threshold_of(room, portal, 0) : std::nullopt;
    if (!foot) return std::nullopt;
    const DVec3 threshold = foot->middle() + DVec3(0, 0, standing_height);
    if (!is_near_threshold(object, threshold + block_offset(object.landblock(), room.id.landblock())))
        return std::nullopt;

    const DVec3 outward = foot->inward * -doorway_approach;
    const Position goal{room.id, {narrow(threshold + outward)}};
    resolver_.clear();
    resolver_.leave_out(key_of(object));
    const Result<PlaceResult> start =
        resolver_.place(*player_, {room.id, {narrow(threshold - outward)}}, Sliding::allowed);
    if (!start || !start->fits() || !arrives(start->state, goal)) return std::nullopt;

    const Result<void> added = resolver_.add({object.guid(), object.model, object.position(), object.scale,
                                              object.state, object.weenie->traits, false, object.pose});
    return added && !arrives(start->state, goal) ? std::optional(start->state.position) : std::nullopt;
}

std::optional<Doorway> DoorwayWalks::blocked_by(const Object& object) {
    if (!player_) return std::nullopt;
    for (const CellId cell : Registrar(cells_).cells_of(object)) {
        const Room* room = cells_.find(cell).room;
        if (room == nullptr) continue;
        for (const RoomPortal& portal : room->portals) {
            if (const std::optional<Position> before = start_of_blocked_walk(object, *room, portal))
                return Doorway{cell, portal.is_exit() ? CellId() : portal.other_cell, *before};
        }
    }
    return std::nullopt;
}

}  // namespace datscope
