#include "libphysics/audit/registration/vestibules.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/movement/polygon_tests.hpp"
#include "libphysics/world/cell_locator.hpp"
#include "libphysics/world/locate.hpp"
#include "libphysics/world/threshold.hpp"

namespace datscope {
namespace {

// The retail player, in metres.
constexpr double player_radius = 0.48;
constexpr double head_center_height = 1.35;

constexpr double sample_spacing = 0.1;
constexpr int max_samples = 200;
/// How far inside its own room the sphere's centre is held.
constexpr double portal_gap = 0.02;
/// The floor of a doorway may be this far from the bottom of its portal.
constexpr double floor_slack = 0.6;

/// The polygons of a room that are too steep to stand on and that pass near a doorway.
class NearbyWalls {
public:
    NearbyWalls(const Room& room, const DVec3& doorway_center, double reach) : room_(&room) {
        const CollisionMesh& mesh = room.shape->physics;
        const movement::Ball around{room.frame.in(doorway_center), reach};
        for (const Face& face : mesh.faces) {
            const bool is_wall = std::abs(room.frame.rotate_out(wide(face.plane.normal)).z) < floor_z;
            if (is_wall && movement::PolygonTests(mesh, face).touches(around)) walls_.emplace_back(mesh, face);
        }
    }

    const Room& room() const { return *room_; }

    bool touched_by(const DVec3& center, double radius) const {
        const movement::Ball ball{room_->frame.in(center), radius};
        return std::ranges::any_of(walls_, [&](const movement::PolygonTests& wall) { return wall.touches(ball); });
    }

private:
    const Room* room_;
    std::vector<movement::PolygonTests> walls_;
};

/// What one neighbour's walls can do to a player in the room.
struct WallContact {
    DVec3 feet{0};
    double depth = 0;  ///< How far into those walls the player is there. 0 if the room's own are met first.
};

class DoorwaySearch {
public:
    DoorwaySearch(const LandblockStructure& block, const Room& room, const Room& next, const Threshold& threshold)
        : threshold_(threshold),
          center_((threshold.from + threshold.to) / 2.0),
          reach_(glm::distance(center_, threshold.to) + head_center_height + player_radius + floor_slack),
          own_(room, center_, reach_),
          others_{NearbyWalls(next, center_, reach_)} {
        // A door frame can be a room of its own, thinner than the player.
        for (const RoomPortal& portal : next.portals) {
            const Room* further =
                portal.is_exit() || portal.other_cell == room.id ? nullptr : block.room(portal.other_cell);
            if (further != nullptr && further->shape->touches(further->frame.in(center_), static_cast<float>(reach_)) &&
                portal.beyond(next.frame.in(center_)) > -player_radius - portal_gap) {
                others_.emplace_back(*further, center_, reach_);
            }
        }
    }

    void search(std::map<CellId, WallContact>& contacts) const {
        const double length = glm::distance(threshold_.from, threshold_.to);
        if (!std::isfinite(length)) return;
        const int steps = static_cast<int>(std::clamp(std::ceil(length / sample_spacing), 1.0, double{max_samples}));
        std::optional<DVec3> free_place;
        for (int step = 0; step <= steps; ++step) {
            const DVec3 spot =
                threshold_.from + (threshold_.to - threshold_.from) * (static_cast<double>(step) / steps);
            if (touches(own_, spot, player_radius)) continue;
            const bool is_wanted = !free_place || std::ranges::any_of(others_, [&](const NearbyWalls& walls) {
                return touches(walls, spot, player_radius);
            });
            const std::optional<DVec3> feet = is_wanted ? standing_place(spot) : std::nullopt;
            if (!feet) continue;
            if (!free_place) free_place = feet;
            for (const NearbyWalls& walls : others_) measure(walls, *feet, contacts);
        }
        // The first free place is within a step of the doorway's side, where the two rooms' walls meet.
        if (free_place && touches(others_.front(), *free_place, player_radius + sample_spacing + portal_gap)) {
            contacts.try_emplace(others_.front().room().id, WallContact{*free_place});
        }
    }

private:
    static std::array<DVec3, 2> sphere_centers(const DVec3& feet) {
        return {feet + DVec3(0, 0, player_radius), feet + DVec3(0, 0, head_center_height)};
    }

    static bool touches(const NearbyWalls& walls, const DVec3& feet, double radius) {
        return std::ranges::any_of(sphere_centers(feet),
                                   [&](const DVec3& center) { return walls.touched_by(center, radius); });
    }

    std::optional<DVec3> standing_place(const DVec3& spot) const {
        const Room& room = own_.room();
        for (const SurfacePoint& floor : vertical_crossings(walls_of(room), spot)) {
            if (floor.normal.z < floor_z || std::abs(floor.point.z - spot.z) > floor_slack) continue;
            const DVec3 feet = floor.point + DVec3(0, 0, standing_height);
            if (room.holds(sphere_centers(feet)[0]) && !touches(own_, feet, player_radius)) return feet;
        }
        return std::nullopt;
    }

    static void measure(const NearbyWalls& walls, const DVec3& feet, std::map<CellId, WallContact>& contacts) {
        if (!touches(walls, feet, player_radius - length_tolerance)) return;
        for (const DVec3& center : sphere_centers(feet)) {
            const auto wall = nearest_point(walls_of(walls.room()), center, player_radius, Polygons::walls);
            if (!wall) continue;
            const double depth = player_radius - glm::distance(wall->point, center);
            WallContact& deepest = contacts[walls.room().id];
            if (depth > deepest.depth) deepest = {feet, depth};
        }
    }

    Threshold threshold_;
    DVec3 center_;
    double reach_;
    NearbyWalls own_;
    std::vector<NearbyWalls> others_;  ///< The room behind the portal is the first.
};

Finding vestibule_note(const Room& room, CellId neighbour, const WallContact& contact) {
    Finding note{contact.depth > 0 ? FindingKind::vestibule : FindingKind::vestibule_edge};
    note.landblock = room.id.landblock();
    note.cell = room.id;
    note.origin = narrow(contact.feet);
    note.place = Position{room.id, {*note.origin, {}}};

    note.size = contact.depth;
    note.details = {{"neighbour", neighbour}, {"depth", contact.depth}};
    return note;
}

}  // namespace

void note_vestibules(const LandblockStructure& block, const Room& room, std::vector<Finding>& findings) {
    std::map<CellId, WallContact> contacts;
    for (const RoomPortal& portal : room.portals) {
        const Room* next = portal.is_exit() || portal.other_cell == room.id ? nullptr : block.room(portal.other_cell);
        const std::optional<Threshold> threshold =
            next != nullptr ? threshold_of(room, portal, portal_gap) : std::nullopt;
        if (threshold) DoorwaySearch(block, room, *next, *threshold).search(contacts);
    }
    for (const auto& [neighbour, contact] : contacts) findings.push_back(vestibule_note(room, neighbour, contact));
}

}  // namespace datscope
