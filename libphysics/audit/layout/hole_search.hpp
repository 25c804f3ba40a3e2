// Where a player can leave the world from a room's floor.
#pragma once

#include <map>
#include <tuple>

#include "libphysics/audit/layout/layout_finding.hpp"
#include "libphysics/audit/layout/trial_player.hpp"

namespace datscope {

/// Geometry only chooses where to try. A hole is a walk or a jump that was lost.
class HoleSearch {
public:
    static constexpr double spacing = 1.5;  ///< Metres along an edge, at most.

    HoleSearch(const LandblockStructure& block, TrialPlayer& player) : block_(block), player_(player) {}

    /// Adds at most one `hole` for each of the room's portals, and one for the rest of it.
    void check(const World& world, const Room& room, LayoutFindings& findings);

private:
    /// A point of a floor's rim with neither a wall nor more of the room's floor after it. In the room's frame.
    struct OpenEdge {
        DVec3 point;
        DVec3 outward;  ///< Level, and of unit length.
        DVec3 start;    ///< Where a walk over it begins.
    };

    const std::vector<OpenEdge>& open_edges(const Room& room);
    /// Whether a player whose foot is at that point surely has somewhere to stand.
    bool is_caught(const Room& room, const DVec3& foot) const;

    const LandblockStructure& block_;
    TrialPlayer& player_;
    /// By shape, and by which way is up in it.
    std::map<std::tuple<const RoomShape*, float, float, float>, std::vector<OpenEdge>> edges_;
};

}  // namespace datscope
