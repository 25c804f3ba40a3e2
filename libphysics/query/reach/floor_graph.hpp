// All that a search has found: the spots, and which leads to which.
#pragma once

#include <deque>
#include <map>

#include "libphysics/geometry/strong_components.hpp"
#include "libphysics/query/reach/local_flood.hpp"

namespace datscope {

/// A spot stands for all the states that its grid takes for the same place. So a chain of parents repeats exactly, and
/// a chain of links only to within a square at each. The first spot is where the mover first stands.
class FloorGraph {
public:
    struct Node : Spot {
        bool is_waypoint = false;   ///< It is only there to be a parent: not in the grid, and without links.
        bool covers_floor = false;  ///< It is the first of its square and height, in whatever cell.
        bool is_at_bound = false;   ///< The search was not to go on from it, or the DATs end there.
        CellId stands_in{};         ///< Its key in `by_cell`. A waypoint has its parent's.
        float travelled = 0;        ///< Metres from the first spot, along its parents.
    };

    FloorGraph(const Position& start, double spacing, const Mover& mover);

    /// In the start's landblock.
    DVec3 point_of(const Position& position) const {
        return wide(position.frame.origin) + block_offset(landblock_, position.cell.landblock());
    }
    DVec3 point_of(SpotId id) const { return point_of(nodes_[id].state.position); }
    LandblockId landblock() const { return landblock_; }
    const SquareGrid& grid() const { return grid_; }

    std::size_t size() const { return nodes_.size(); }
    const Node& operator[](SpotId id) const { return nodes_[id]; }
    std::optional<SpotId> find(const Position& position) const { return grid_.find(point_of(position), position.cell); }
    /// Whether a spot of any cell is in that square or one beside it.
    bool has_spot_around(const Position& position) const;
    /// The cells in which the mover has stood.
    const std::map<CellId, std::vector<SpotId>>& by_cell() const { return by_cell_; }
    const std::vector<Link>& links() const { return links_; }
    /// Square metres.
    double area() const { return static_cast<double>(covering_) * grid_.spacing() * grid_.spacing(); }

    SpotId add(const Spot& spot, CellId stands_in);
    SpotId add_waypoint(const Spot& spot);
    void link(SpotId from, SpotId to) {
        if (from != to) links_.push_back({from, to});
    }
    void mark_at_bound(SpotId id) { nodes_[id].is_at_bound = true; }

    /// At most `count`, the nearest first.
    std::vector<SpotId> nearest_to(const DVec3& point, std::size_t count) const;

private:
    LandblockId landblock_;
    SquareGrid grid_;
    std::deque<Node> nodes_;
    std::vector<Link> links_;
    std::map<CellId, std::vector<SpotId>> by_cell_;
    std::size_t covering_ = 0;
};

}  // namespace datscope
