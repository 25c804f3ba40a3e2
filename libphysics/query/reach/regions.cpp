#include "libphysics/query/reach/regions.hpp"

#include <algorithm>
#include <tuple>

namespace datscope {

FloorRegions::FloorRegions(const FloorGraph& graph) : region_(strong_components(graph.size(), graph.links())) {
    struct Facts {
        std::uint32_t squares = 0;
        bool leads_on = false;
        bool has_way_out = false;
    };
    std::vector<Facts> facts(region_.empty() ? 0 : std::ranges::max(region_) + 1);
    for (SpotId id = 0; id < graph.size(); ++id) {
        facts[region_[id]].squares += graph[id].covers_floor ? 1 : 0;
        facts[region_[id]].leads_on |= graph[id].is_at_bound;
    }
    std::vector<Link> crossings;
    std::ranges::copy_if(graph.links(), std::back_inserter(crossings),
                         [&](const Link& link) { return region_[link.from] != region_[link.to]; });
    std::ranges::sort(crossings, {}, [&](const Link& link) { return region_[link.from]; });
    for (const Link& link : crossings) {
        facts[region_[link.from]].has_way_out = true;
        facts[region_[link.from]].leads_on |= facts[region_[link.to]].leads_on;
    }

    std::ranges::sort(crossings, {}, [](const Link& link) { return std::pair(link.from, link.to); });
    const double square = graph.grid().spacing() * graph.grid().spacing();
    // More than any walkable slope gives between two squares.
    const double least_fall = 1.2 * graph.grid().spacing();
    // Square metres. A smaller area that is entered on the level is a nook, which a player leaves as they came.
    constexpr double least_level_area = 10;
    is_cut_off_.resize(facts.size());
    for (const Link& link : crossings) {
        const Facts& entered = facts[region_[link.to]];
        const OneWayDrop drop{graph[link.from].state.position, graph[link.to].state.position,
                              std::max(entered.squares, 1U) * square, entered.leads_on,
                              !entered.leads_on && !entered.has_way_out};
        const bool is_unexplored = graph[link.to].is_at_bound && !entered.has_way_out && entered.squares <= 1;
        const bool is_telling = drop.height() >= least_fall || (drop.area >= least_level_area && !drop.leads_on);
        if (is_cut_off_[region_[link.to]] || is_unexplored || !is_telling) continue;
        is_cut_off_[region_[link.to]] = true;
        drops_.push_back({link, drop});
    }
    std::ranges::sort(crossings, std::greater(), [&](const Link& link) { return region_[link.from]; });
    for (const Link& link : crossings) {
        if (is_cut_off_[region_[link.from]]) is_cut_off_[region_[link.to]] = true;
    }
    std::ranges::sort(
        drops_, {}, [](const Drop& drop) { return std::tuple(!drop.told.is_dead_end, -drop.told.area, drop.link.to); });
}

std::vector<std::vector<SpotId>> FloorRegions::spots_with(std::span<const SpotId> ids) const {
    std::map<std::uint32_t, std::vector<SpotId>> wanted;
    for (const SpotId id : ids) wanted[region_[id]];
    for (SpotId id = 0; id < region_.size(); ++id) {
        if (const auto found = wanted.find(region_[id]); found != wanted.end()) found->second.push_back(id);
    }
    std::vector<std::vector<SpotId>> spots;
    for (const SpotId id : ids) spots.push_back(wanted[region_[id]]);
    return spots;
}

}  // namespace datscope
