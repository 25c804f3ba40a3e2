// The parts of the floor within which the mover can come and go, and the moves between them that it cannot undo.
#pragma once

#include "libphysics/query/reach/floor_graph.hpp"

namespace datscope {

class FloorRegions {
public:
    struct Drop {
        Link link;
        OneWayDrop told;
    };

    /// Of a graph from each of whose spots the search has gone on, where it may.
    explicit FloorRegions(const FloorGraph& graph);

    /// False if it lies behind one of the drops.
    bool has_way_back(SpotId id) const { return !is_cut_off_[region_[id]]; }
    /// For each region that is entered by a fall, or is large and closed, its first entrance. In the order of
    /// `ReachAnswer::drops`.
    const std::vector<Drop>& drops() const { return drops_; }
    /// For each of those spots, those of its region.
    std::vector<std::vector<SpotId>> spots_with(std::span<const SpotId> ids) const;

private:
    std::vector<std::uint32_t> region_;  ///< By spot.
    std::vector<bool> is_cut_off_;       ///< By region.
    std::vector<Drop> drops_;
};

}  // namespace datscope
