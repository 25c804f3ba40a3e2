// Whether rooms and objects are laid out so that a player can use them (docs/model/reach.md 4).
#pragma once

#include <functional>

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/layout/layout_finding.hpp"

namespace datscope {

struct LayoutCensus {
    std::uint64_t rooms = 0;
    std::uint64_t rooms_walked = 0;
    std::uint64_t portals = 0;
    std::uint64_t objects = 0;
    std::uint64_t leftovers = 0;         ///< Rooms that the client never loads, which are passed over.
    std::uint64_t over_limit = 0;        ///< Landblocks with too many portals, which are not judged.
    std::uint64_t rooms_not_walked = 0;  ///< For want of the player's Setup, or past a limit.
    std::uint64_t found_before = 0;      ///< Findings that are left out, since the earlier pair has them too.

    void add(const LayoutCensus& more);
};

/// The DATs before an edit.
struct EarlierLayout {
    const World& world;
    /// Ascending: those that differ, or list an object that does. A player is sent only through the rooms near them.
    std::span<const CellId> changed_cells;
};

/// With `earlier`, only what the same audit does not find there. Without it, what retail is known to have is a note.
/// The findings come in the order of the landblocks.
LayoutCensus audit_layout(const World& world, const EarlierLayout* earlier, const Selection& selection,
                          const SurveyOptions& options, const std::function<void(const LayoutFinding&)>& found);

}  // namespace datscope
