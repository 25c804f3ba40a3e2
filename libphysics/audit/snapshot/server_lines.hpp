// A snapshot's lines of the server's objects, against a Population (docs/model/snapshots.md 2.3).
#pragma once

#include "libphysics/audit/finding.hpp"
#include "libphysics/audit/snapshot/pairing.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

struct ServerLineCounts {
    std::uint64_t judged = 0;
    std::uint64_t strangers = 0;        ///< Players, loot and whatever else no row places.
    std::uint64_t moved_creatures = 0;  ///< Among the judged, but not by their frames.
};

/// Marks the objects that the lines stand for as paired in `seen`, which has an entry for each of the landblock's.
void judge_server_lines(CellLocator& cells, const LandblockObjects& block, std::span<const SnapshotObject> lines,
                        std::vector<Witnessed>& seen, ServerLineCounts& counts, const FindingSink& report);

/// Whether a client that lacks this object of the Population is at fault: it does not walk away, and ACE has room for
/// it.
bool is_always_sent(CellLocator& cells, const Object& object);

/// For the finding that a client has nothing there to collide with, which is as it should be for an open door.
void mention_open_doors(const Object& object, Finding& finding);

}  // namespace datscope
