// The portals that an edit has closed without any object: by a step, say, or by the terrain.
#pragma once

#include <functional>

#include "libphysics/audit/layout/layout_finding.hpp"

namespace datscope {

/// Adds a `blocked_passage` for each portal of the wanted rooms that a player walked through both ways in `earlier`,
/// and does not now, unless `findings` has one about it already. Without an earlier pair it could be a window.
void add_lost_passages(const World& world, const World& earlier, LandblockId id,
                       const std::function<bool(const Room&)>& is_wanted, LayoutFindings& findings);

}  // namespace datscope
