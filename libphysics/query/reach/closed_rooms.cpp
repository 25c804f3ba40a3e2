#include "libphysics/query/reach/closed_rooms.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "libphysics/world/cell_search.hpp"
#include "libphysics/world/room_access.hpp"
#include "libphysics/world/threshold.hpp"

namespace datscope {
namespace {

bool got_outdoors(const FloorGraph& graph) {
    return std::ranges::any_of(graph.by_cell(), [](const auto& entry) { return !entry.first.is_indoor(); });
}

/// `inside` is in metres into the room. Of a hatch, it gives the middle.
DVec3 point_at_portal(const FloorGraph& graph, const Room& room, const RoomPortal& portal, double inside) {
    const std::optional<Threshold> foot = threshold_of(room, portal, inside);
    return (foot ? foot->middle() : portal_middle(room, portal)) + block_offset(graph.landblock(), room.id.landblock());
}

std::optional<SpotId> nearest_in(const FloorGraph& graph, std::span<const CellId> cells, const DVec3& point) {
    std::optional<SpotId> nearest;
    double least = HUGE_VAL;
    for (const CellId cell : cells) {
        const auto spots = graph.by_cell().find(cell);
        if (spots == graph.by_cell().end()) continue;
        for (const SpotId id : spots->second) {
            const double distance = glm::distance(graph.point_of(id), point);
            if (distance >= least) continue;
            least = distance;
            nearest = id;
        }
    }
    return nearest;
}

/// Metres through a portal at which a walk aims.
constexpr double through_portal = 0.7;

void add_shut_entrances(const FloorGraph& graph, const CellRef& landcell, double radius,
                        std::vector<ShutOpening>& found) {
    const std::vector<CellId> around = landcells_around(landcell.id);
    for (const BuildingPortal& entrance : landcell.building()->portals) {
        const Room* room = room_behind(landcell, entrance);
        if (room == nullptr || graph.by_cell().contains(room->id)) continue;
        const RoomPortal& exit = room->portals[static_cast<std::size_t>(entrance.other_portal)];
        if (!exit.face->has_plane) continue;
        const DVec3 before = point_at_portal(graph, *room, exit, -through_portal);
        if (glm::length(level_way(graph.point_of(0), before)) > radius) continue;
        if (const std::optional<SpotId> nearest = nearest_in(graph, around, before))
            found.push_back({{}, room->id, *nearest, point_at_portal(graph, *room, exit, through_portal)});
    }
}

/// Gathers the rooms that were not reached into groups.
class RoomGroups {
public:
    RoomGroups(CellLocator& cells, const FloorGraph& graph)
        : cells_(cells), graph_(graph), lacks_outdoors_(!got_outdoors(graph)) {}

    bool has(CellId room) const { return graph_.by_cell().contains(room) || group_of_.contains(room); }

    /// That of the room, or for 0 that of the outdoors. The reference lasts until the next call.
    UnreachedRooms& group_with(CellId first) {
        if (const auto known = group_of_.find(first); known != group_of_.end()) return groups_[known->second];
        UnreachedRooms& group = groups_.emplace_back(UnreachedRooms{.leads_outdoors = !first});
        group_of_[first] = groups_.size() - 1;
        for (std::vector<CellId> to_follow{first}; !to_follow.empty();) {
            const Room* room = cells_.find(to_follow.back()).room;
            to_follow.pop_back();
            if (room == nullptr) continue;
            if (floor_area(*room) > 0) group.rooms.push_back(room->id);
            for (const RoomPortal& portal : room->portals) {
                group.leads_outdoors |= portal.is_exit() && lacks_outdoors_;
                if (portal.is_exit() || portal.is_dead_end() || has(portal.other_cell)) continue;
                group_of_[portal.other_cell] = groups_.size() - 1;
                to_follow.push_back(portal.other_cell);
            }
        }
        std::ranges::sort(group.rooms);
        return group;
    }

    /// The parts of the dungeon that no portal joins to what was reached.
    void add_other_parts(const LandblockStructure& block) {
        for (const Room& room : block.rooms) {
            if (has(room.id) || room.leftover) continue;
            const bool is_of_dungeon = !room.seen_outside && way_into(block, room) == WayIn::teleport;
            UnreachedRooms& group = group_with(room.id);
            group.leads_outdoors = false;
            if (!is_of_dungeon) group.rooms.clear();
        }
    }

    std::vector<UnreachedRooms> take() {
        std::erase_if(groups_,
                      [](const UnreachedRooms& group) { return group.rooms.empty() && !group.leads_outdoors; });
        std::ranges::sort(groups_, {}, [](const UnreachedRooms& group) {
            return std::tuple(!group.leads_outdoors, group.portals.empty(), -std::ssize(group.rooms),
                              group.rooms.empty() ? CellId() : group.rooms.front());
        });
        return std::move(groups_);
    }

private:
    CellLocator& cells_;
    const FloorGraph& graph_;
    bool lacks_outdoors_;
    std::vector<UnreachedRooms> groups_;
    std::map<CellId, std::size_t> group_of_;
};

/// A door tells more than the wall under a window.
bool is_closed_by_object(const ClosedPortal& portal) {
    const Reason* reason = portal.blockage.explanation.decisive_reason();
    if (reason == nullptr || !reason->event.obstacle) return false;
    return reason->event.obstacle->channel == Channel::objects ||
           reason->event.obstacle->channel == Channel::restriction;
}

}  // namespace

std::vector<ShutOpening> shut_openings(CellLocator& cells, const FloorGraph& graph, double radius) {
    std::vector<ShutOpening> found;
    const bool is_outdoors = got_outdoors(graph);
    for (const auto& [id, spots] : graph.by_cell()) {
        const CellRef cell = cells.find(id);
        if (cell.room == nullptr) {
            if (cell.is_present() && cell.building() != nullptr) add_shut_entrances(graph, cell, radius, found);
            continue;
        }
        for (const RoomPortal& portal : cell.room->portals) {
            const CellId to = portal.is_exit() ? CellId() : portal.other_cell;
            const bool is_shut =
                portal.is_exit() ? !is_outdoors : cell.block->room(to) != nullptr && !graph.by_cell().contains(to);
            if (!is_shut || !portal.face->has_plane) continue;
            const std::optional<SpotId> nearest =
                nearest_in(graph, std::array{id}, point_at_portal(graph, *cell.room, portal, 0));
            if (nearest)
                found.push_back({id, to, *nearest, point_at_portal(graph, *cell.room, portal, -through_portal)});
        }
    }
    return found;
}

std::vector<UnreachedRooms> unreached_rooms(CellLocator& cells, const FloorGraph& graph, double radius,
                                            Walker& walker) {
    RoomGroups groups(cells, graph);
    for (const auto& [from, to, nearest, beyond] : shut_openings(cells, graph, radius)) {
        const ClosedPortal closed{from, to, walker.what_stops(graph[nearest].state, beyond)};
        std::vector<ClosedPortal>& portals = groups.group_with(to).portals;
        portals.insert(
            is_closed_by_object(closed) ? std::ranges::find_if_not(portals, is_closed_by_object) : portals.end(),
            closed);
    }
    const CellRef start = cells.find(graph[0].state.position.cell);
    if (start.room != nullptr && way_into(*start.block, *start.room) == WayIn::teleport)
        groups.add_other_parts(*start.block);
    return groups.take();
}

bool is_trapped(CellLocator& cells, const ReachAnswer& answer) {
    if (answer.is_outdoors || std::ranges::any_of(answer.unreached, &UnreachedRooms::leads_outdoors)) return true;
    std::vector<CellId> joined = answer.rooms;
    for (const UnreachedRooms& group : answer.unreached) {
        if (!group.portals.empty()) joined.insert(joined.end(), group.rooms.begin(), group.rooms.end());
    }
    std::size_t all_rooms = answer.rooms.size();
    for (const UnreachedRooms& group : answer.unreached) all_rooms += group.rooms.size();
    double floor = 0;
    for (const CellId id : joined) {
        const Room& room = *cells.find(id).room;
        if (room.seen_outside) return true;
        floor += floor_area(room);
    }
    return 2 * answer.rooms.size() <= joined.size() || 10 * answer.rooms.size() <= all_rooms ||
           answer.area < floor / 10;
}

}  // namespace datscope
