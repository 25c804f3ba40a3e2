#include "libphysics/query/reach/floor_graph.hpp"

#include <algorithm>
#include <set>

namespace datscope {

FloorGraph::FloorGraph(const Position& start, double spacing, const Mover& mover)
    : landblock_(start.cell.landblock()), grid_(wide(start.frame.origin), spacing, mover) {}

bool FloorGraph::has_spot_around(const Position& position) const {
    const auto has_spot = [&](const glm::ivec2& way) {
        return grid_.find(point_of(position) + grid_.spacing() * DVec3(way, 0)).has_value();
    };
    return has_spot({0, 0}) || std::ranges::any_of(eight_ways, has_spot);
}

SpotId FloorGraph::add_waypoint(const Spot& spot) {
    Node node{spot, true};
    if (spot.parent != Spot::none) {
        node.stands_in = nodes_[spot.parent].stands_in;
        node.travelled = nodes_[spot.parent].travelled +
                         static_cast<float>(glm::distance(point_of(spot.parent), point_of(spot.state.position)));
    }
    nodes_.push_back(node);
    return static_cast<SpotId>(nodes_.size() - 1);
}

SpotId FloorGraph::add(const Spot& spot, CellId stands_in) {
    const SpotId id = add_waypoint(spot);
    Node& node = nodes_.back();
    node.is_waypoint = false;
    node.stands_in = stands_in;
    node.covers_floor = !grid_.find(point_of(id));
    covering_ += node.covers_floor ? 1 : 0;
    grid_.add(point_of(id), spot.state.position.cell, id);
    by_cell_[stands_in].push_back(id);
    return id;
}

std::vector<SpotId> FloorGraph::nearest_to(const DVec3& point, std::size_t count) const {
    std::set<std::pair<double, SpotId>> nearest;
    for (SpotId id = 0; id < nodes_.size(); ++id) {
        const double distance = glm::distance(point_of(id), point);
        if (nodes_[id].is_waypoint || (nearest.size() == count && distance >= nearest.rbegin()->first)) continue;
        nearest.emplace(distance, id);
        if (nearest.size() > count) nearest.erase(std::prev(nearest.end()));
    }
    std::vector<SpotId> ids;
    for (const auto& [distance, id] : nearest) ids.push_back(id);
    return ids;
}

}  // namespace datscope
