// Which jumps a search tries, and from where.
#pragma once

#include "libphysics/query/reach/floor_graph.hpp"

namespace datscope {

struct LegTrial {
    SpotId from = 0;
    Leg leg;
};

/// Each function adds to `trials`. A `way` is one of `square_sides`.
class JumpMenu {
public:
    /// The character's burden allows a jump.
    JumpMenu(const FloorGraph& graph, const Character& character);

    /// A wall takes all the speed of a body that touches it, so these take off some way behind the spot.
    void add_climbs(SpotId at_wall, const glm::ivec2& way, std::vector<LegTrial>& trials) const;
    void add_leaps(SpotId at_rim, const glm::ivec2& way, std::vector<LegTrial>& trials) const;
    /// For what hangs over open floor.
    void add_high_jumps(SpotId from, std::vector<LegTrial>& trials) const;
    /// In eight directions, at each speed and several powers.
    void add_all(SpotId from, std::vector<LegTrial>& trials) const;

private:
    Leg jump(const glm::ivec2& way, double speed, double power) const;
    /// The furthest spot behind that one, up to that many metres.
    SpotId backed_up(SpotId from, const glm::ivec2& way, double metres) const;

    const FloorGraph& graph_;
    Character character_;
    // Metres a second, at the take-off.
    double sidestep_;
    double walk_;
    double run_;
};

}  // namespace datscope
