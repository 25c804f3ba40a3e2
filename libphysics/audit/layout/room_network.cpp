#include "libphysics/audit/layout/room_network.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libphysics/geometry/strong_components.hpp"
#include "libphysics/world/cell_search.hpp"

namespace datscope {
namespace {

/// Rooms that all lead to one another.
struct RoomSet {
    std::size_t size = 0;
    CellId first;
    bool is_seen_outside = false;
    bool is_reached = false;
};

std::string unreachable_text(const RoomSet& set, const RoomSet* main) {
    const std::string others =
        set.size == 1 ? "" : fmt::format(", or to any of the {} rooms joined to it", set.size - 1);
    const std::string whom = set.size == 2 ? ", or to the room joined to it" : others;
    if (set.is_seen_outside || main == nullptr) return "no building's portals lead to it" + whom;
    return fmt::format("the dungeon's main part, which has {} and {} other rooms, does not lead to it{}",
                       to_string(main->first), main->size - 1, whom);
}

}  // namespace

void check_room_network(const LandblockStructure& block, LayoutFindings& findings) {
    const auto number_of = [&](const Room& room) { return static_cast<std::uint32_t>(&room - block.rooms.data()); };
    std::vector<Link> links;
    for (const Room& room : block.rooms) {
        for (const RoomPortal& portal : room.portals) {
            if (const Room* next = portal.is_exit() ? nullptr : block.room(portal.other_cell))
                links.push_back({number_of(room), number_of(*next)});
        }
    }
    const std::vector<std::uint32_t> set_of = strong_components(block.rooms.size(), links);
    std::vector<RoomSet> sets(block.rooms.size());
    for (const Room& room : block.rooms) {
        if (room.leftover) continue;
        RoomSet& set = sets[set_of[number_of(room)]];
        if (set.size++ == 0) set.first = room.id;
        set.is_seen_outside |= room.seen_outside;
    }
    std::ranges::sort(links, std::greater(), [&](const Link& link) { return set_of[link.from]; });
    const auto spread = [&] {
        for (const Link& link : links) sets[set_of[link.to]].is_reached |= sets[set_of[link.from]].is_reached;
    };

    for (const PlacedBuilding& building : block.buildings) {
        for (const BuildingPortal& portal : building.portals) {
            const Room* room = room_behind({building.object.home, &block}, portal);
            if (room != nullptr && !building.object.second_building) sets[set_of[number_of(*room)]].is_reached = true;
        }
    }
    spread();
    // Rooms that lead up into a building are no dungeon, even if none of them is seen from outside.
    const auto is_cut_off_cellar = [&](std::uint32_t set) {
        return std::ranges::any_of(links, [&](const Link& link) {
            return set_of[link.from] == set &&
                   (sets[set_of[link.to]].is_reached || sets[set_of[link.to]].is_seen_outside);
        });
    };
    RoomSet* main = nullptr;
    for (RoomSet& set : sets) {
        if (set.size == 0 || set.is_reached || set.is_seen_outside) continue;
        if (main == nullptr || std::pair(set.size, main->first) > std::pair(main->size, set.first)) main = &set;
    }
    if (main != nullptr && is_cut_off_cellar(static_cast<std::uint32_t>(main - sets.data()))) main = nullptr;
    if (main != nullptr) main->is_reached = true;
    spread();

    for (const Room& room : block.rooms) {
        const RoomSet& set = sets[set_of[number_of(room)]];
        if (room.leftover || set.is_reached) continue;
        LayoutFinding& found = findings.emplace_back(finding_about(room, FindingKind::unreachable_room));
        found.finding.why =
            room.portals.empty() ? "it has no portals, so it holds nobody" : unreachable_text(set, main);
        // So that the worst few are of different sets.
        found.finding.size = room.id == set.first ? static_cast<double>(set.size) : 0;
        found.is_usual = true;
    }
}

}  // namespace datscope
