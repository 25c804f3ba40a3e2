// What goes stale in a client that keeps transforms while its streaming centre moves (docs/model/ecosystem.md 4).
#pragma once

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/finding.hpp"

namespace datscope {

class World;

struct Rebase {
    LandblockId stored_at;
    LandblockId used_at;

    /// A stale position less the right one.
    DVec3 shift() const { return block_offset(stored_at, used_at); }
};

/// How many transforms of each kind would be wrong.
struct StaleCounts {
    std::uint64_t envcells = 0;
    std::uint64_t buildings = 0;
    std::uint64_t objects = 0;

    void add(const StaleCounts& other);
};

/// One finding for each room, building and object that can stop a mover, and none if the centre has not moved.
StaleCounts audit_rebase(const World& world, const Selection& selection, const Rebase& change,
                         const SurveyOptions& options, const FindingSink& sink);

}  // namespace datscope
