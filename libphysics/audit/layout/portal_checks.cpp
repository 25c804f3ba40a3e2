#include "libphysics/audit/layout/portal_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <map>

#include "libphysics/geometry/bounds.hpp"
#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/world/cell_search.hpp"
#include "libphysics/world/threshold.hpp"

namespace datscope {
namespace {

/// Metres. Retail's exact pairs coincide within 5 mm, and a float is good to 0.1 mm a kilometre out.
constexpr double most_portal_gap = 0.0052;

struct PortalSide {
    const Room* room = nullptr;
    const RoomPortal* portal = nullptr;

    double distance_to(const DVec3& point) const {
        const DVec3 local = room->frame.in(point);
        const Face& face = *portal->face;
        return glm::distance(local, nearest_on_polygon(room->shape->drawn.corners_of(face), face.plane, local));
    }
    /// From its corner that is furthest from the other's polygon.
    double furthest_from(const PortalSide& other) const {
        double most = 0;
        for (const DVec3& corner : portal_corners(*room, *portal)) most = std::max(most, other.distance_to(corner));
        return most;
    }
    /// From its middle or from just inside a corner, so that two polygons which only touch do not meet.
    double nearest_to(const PortalSide& other) const {
        const DVec3 middle = portal_middle(*room, *portal);
        double least = other.distance_to(middle);
        for (const DVec3& corner : portal_corners(*room, *portal))
            least = std::min(least, other.distance_to(glm::mix(corner, middle, 0.1)));
        return least;
    }
};

bool is_exact_pair(const PortalSide& a, const PortalSide& b) {
    return a.portal->is_exact_match() && b.portal->is_exact_match();
}

/// Metres. An exact pair must coincide, and any other overlap.
double gap_between(const PortalSide& a, const PortalSide& b) {
    const double gap = is_exact_pair(a, b) ? std::max(a.furthest_from(b), b.furthest_from(a))
                                           : std::min(a.nearest_to(b), b.nearest_to(a));
    return std::isfinite(gap) ? gap : Resolver::max_coordinate;
}

std::string gap_text(double metres) {
    return metres < 0.1 ? fmt::format("{:.0f} mm", 1000 * metres) : fmt::format("{:.2f} m", metres);
}

class PortalChecker {
public:
    PortalChecker(const LandblockStructure& block, LayoutFindings& findings) : block_(block), findings_(findings) {
        for (const Room& room : block.rooms) {
            for (const RoomPortal& portal : room.portals) {
                if (!room.leftover && !portal.is_exit() && portal.face->has_plane)
                    leading_to_[portal.other_cell].push_back({&room, &portal});
            }
        }
    }

    void check(const Room& room, const RoomPortal& portal) {
        const Room* named = portal.is_exit() ? nullptr : block_.room(portal.other_cell);
        if (!portal.is_exit() && named == nullptr) return add_nowhere(room, portal);
        if (!portal.face->has_plane) return;
        if (!check_far_side({&room, &portal}, named)) return;
        if (named != nullptr && std::ranges::count(room.visible_cells, named->id) == 0) {
            add(FindingKind::neighbour_not_visible, room, portal,
                fmt::format("the visible list of {} lacks {}", to_string(room.id), to_string(named->id)));
        }
        if (is_turned_round(room, portal))
            add(FindingKind::portal_miswired, room, portal, "its side flag (0x2) puts its own room behind it")
                .is_usual = true;
    }

    void check(const PlacedBuilding& building, std::size_t index) {
        const BuildingPortal& entrance = building.portals[index];
        const auto add_about_building = [&](FindingKind kind, const std::string& why) -> LayoutFinding& {
            LayoutFinding& found = findings_.emplace_back(finding_about(building.object, kind), entrance.other_cell);
            found.finding.why = fmt::format("portal {} of the building {}", index, why);
            return found;
        };
        const std::string name = to_string(entrance.other_cell);
        const Room* room = room_behind({building.object.home, &block_}, entrance);
        if (block_.room(entrance.other_cell) == nullptr) {
            add_about_building(FindingKind::portal_to_nowhere, "names " + name + ", which the DATs lack").is_usual =
                true;
            return;
        }
        const RoomPortal* exit =
            room != nullptr ? &room->portals[static_cast<std::size_t>(entrance.other_portal)] : nullptr;
        if (exit == nullptr || !exit->is_exit()) {
            add_about_building(FindingKind::portal_miswired,
                               fmt::format("names portal {} of {}, which is no exit", entrance.other_portal, name));
            return;
        }
        if (std::ranges::count(entrance.visible_cells, room->id) == 0)
            add_about_building(FindingKind::neighbour_not_visible,
                               "opens into " + name + ", which its visible list lacks");

        constexpr double most_outside_shell = 1;  // Metres.
        const double gap =
            exit->face->has_plane ? distance_from_shell(building.object, portal_middle(*room, *exit)) : 0;
        if (gap <= most_outside_shell) return;
        LayoutFinding& found = add_about_building(
            FindingKind::portal_gap,
            fmt::format("leads to an exit of {} that is {} outside the building", name, gap_text(gap)));
        found.finding.size = gap;
        found.is_usual = true;
    }

private:
    LayoutFinding& add(FindingKind kind, const Room& room, const RoomPortal& portal, std::string why) {
        return findings_.emplace_back(portal_finding(kind, room, portal, std::move(why)));
    }

    void add_nowhere(const Room& room, const RoomPortal& portal) {
        const std::string what = portal.is_dead_end()
                                     ? "it names no room, and lacks the flag of an exit (0x4)"
                                     : fmt::format("it names {}, which the DATs lack", to_string(portal.other_cell));
        const Room* behind = portal.face->has_plane ? room_meeting({&room, &portal}) : nullptr;
        add(FindingKind::portal_to_nowhere, room, portal,
            what + (behind != nullptr ? "; the room behind it is " + to_string(behind->id) : ""))
            .is_usual = !portal.is_dead_end();
    }

    /// Of those that lead to its room.
    const Room* room_meeting(const PortalSide& side) {
        for (const PortalSide& other : leading_to_[side.room->id]) {
            if (other.room != side.room && gap_between(side, other) <= most_portal_gap) return other.room;
        }
        return nullptr;
    }

    /// False if it does not lead to what is behind it. `named` is null for an exit.
    bool check_far_side(const PortalSide& side, const Room* named) {
        const auto [room, portal] = side;
        std::optional<PortalSide> back;
        double gap = HUGE_VAL;
        for (const RoomPortal& other :
             named != nullptr && named != room ? std::span(named->portals) : std::span<const RoomPortal>()) {
            if (!other.face->has_plane) continue;
            const double distance = gap_between(side, {named, &other});
            // If that one names another room, the fault is its own.
            if (distance <= most_portal_gap) return true;
            if (other.is_exit() || other.other_cell != room->id || distance >= gap) continue;
            back = {named, &other};
            gap = distance;
        }
        const std::string names =
            named != nullptr ? "it names " + to_string(named->id) : "it has the flag of an exit (0x4)";
        if (const Room* behind = room_meeting(side)) {
            add(FindingKind::portal_miswired, *room, *portal,
                names + ", but the room behind it is " + to_string(behind->id))
                .is_usual = true;
            return false;
        }
        if (back) {
            LayoutFinding& found =
                add(FindingKind::portal_gap, *room, *portal,
                    fmt::format("it is {} {} from portal {} of {}", is_exact_pair(side, *back) ? "up to" : "about",
                                gap_text(gap), back->portal - named->portals.data(), to_string(named->id)));
            found.finding.size = gap;
            found.is_usual = !is_exact_pair(side, *back);
            return true;
        }
        if (named == nullptr || (named != room && named->holds(point_behind(side)))) return true;
        add(FindingKind::portal_miswired, *room, *portal, names + ", which is not behind it and has no portal back")
            .is_usual = true;
        return false;
    }

    static DVec3 point_behind(const PortalSide& side) {
        constexpr double just_past = 0.02;  // Metres.
        const DVec3 normal = side.room->frame.rotate_out(wide(side.portal->face->plane.normal));
        return portal_middle(*side.room, *side.portal) +
               normal * (side.portal->room_on_positive_side() ? -just_past : just_past);
    }

    /// Only if all of the room is behind it, since a room's polygons need not be convex as its volume is.
    static bool is_turned_round(const Room& room, const RoomPortal& portal) {
        constexpr double noticeable = 0.01;  // Metres.
        bool any_behind = false;
        for (const Vec3& corner : room.shape->drawn.corners) {
            const double beyond = portal.beyond(wide(corner));
            if (beyond < -noticeable) return false;
            any_behind |= beyond > noticeable;
        }
        return any_behind;
    }

    /// From the nearest box of its parts.
    static double distance_from_shell(const Object& building, const DVec3& point) {
        double least = Resolver::max_coordinate;
        for (const Part& part : building.parts)
            least = std::min(least, distance_to_box(part.frame.in(point), part.mesh->box));
        return least;
    }

    const LandblockStructure& block_;
    LayoutFindings& findings_;
    std::map<CellId, std::vector<PortalSide>> leading_to_;
};

}  // namespace

bool has_too_many_portals(const LandblockStructure& block) {
    constexpr std::size_t most_pairs = 2'000'000;  // A dungeon of 4,000 rooms has some 40,000.
    std::size_t pairs = 0;
    for (const Room& room : block.rooms) {
        for (const RoomPortal& portal : room.portals) {
            const Room* named = block.room(portal.other_cell);
            pairs += room.portals.size() + (named != nullptr ? named->portals.size() : 0);
        }
    }
    return pairs > most_pairs;
}

void check_portals(const LandblockStructure& block, LayoutFindings& findings) {
    PortalChecker checker(block, findings);
    for (const PlacedBuilding& building : block.buildings) {
        for (std::size_t index = 0; index < building.portals.size(); ++index) checker.check(building, index);
    }
    for (const Room& room : block.rooms) {
        if (room.leftover) continue;
        for (const RoomPortal& portal : room.portals) checker.check(room, portal);
    }
}

}  // namespace datscope
