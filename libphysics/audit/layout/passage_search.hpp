// Whether objects keep a player from getting into a room, or through it.
#pragma once

#include "libphysics/audit/layout/layout_finding.hpp"
#include "libphysics/audit/layout/trial_player.hpp"

namespace datscope {

/// Adds a `blocked_passage` for each portal through which `bare` gets in, or out after coming in by another, and
/// `player` does not. `bare` is the same player with objects taken away. Gives whether straight walks took `player`
/// through every exit and all else.
bool check_passages(const LandblockStructure& block, const Room& room, TrialPlayer& player, TrialPlayer& bare,
                    LayoutFindings& findings);

}  // namespace datscope
