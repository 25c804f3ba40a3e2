// A fault in the way that rooms and objects are laid out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datscope/physics/answers.hpp"
#include "libphysics/audit/finding.hpp"

namespace datscope {

struct LayoutFinding {
    Finding finding;
    CellId other_cell{};  ///< The room on the other side of its portal. 0 for outdoors, or without a portal.
    /// The retail files have such things, or a player's partial copy of them has.
    bool is_usual = false;
    Explanation explanation{};   ///< Of the move or the placement that an object stopped.
    std::optional<Loss> loss{};  ///< Of a hole.
};

using LayoutFindings = std::vector<LayoutFinding>;

/// 0 for an exit, and for a portal that names no room.
inline CellId room_beyond(const CellPortal& portal) {
    return portal.is_exit() || portal.is_dead_end() ? CellId() : portal.other_cell;
}

/// About one of the room's portals, with a place just before it.
LayoutFinding portal_finding(FindingKind kind, const Room& room, const RoomPortal& portal, std::string why);

}  // namespace datscope
