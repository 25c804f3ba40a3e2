// A finding on one of a server's instances (docs/model/server.md 6).
#pragma once

#include <optional>
#include <vector>

#include "datscope/physics/explanation.hpp"
#include "libphysics/audit/finding.hpp"
#include "libphysics/world/spawning.hpp"

namespace datscope {

/// What the server's placement makes of a spawn.
struct SpawnTrial {
    Mover body;
    Position start;
    std::optional<Position> rests_at;  ///< Nothing if it fails.
    Explanation explanation;
    bool stands = false;  ///< It has come to rest on something.

    /// Metres.
    double distance_moved() const { return rests_at ? glm::length(displacement(start, *rests_at)) : 0; }
};

struct SpawnFinding {
    Finding finding;
    std::optional<SpawnTrial> trial;  ///< Of those that rest on the placement.
    // What the row should have, where that is certain.
    std::optional<CellId> right_cell;
    std::optional<Quat> right_rotation;
};

/// Adds one with all that names the instance, its row and its place. Its `id` is the guid.
SpawnFinding& add_spawn_finding(std::vector<SpawnFinding>& findings, const Spawn& spawn, FindingKind kind,
                                std::string why = {});

}  // namespace datscope
