// Trying a server's object with its own body, by the one resolver.
#pragma once

#include "datscope/physics/resolver.hpp"
#include "libphysics/audit/spawns/spawn_finding.hpp"

namespace datscope {

/// For one thread. Each `spawn` has a model and a position.
class SpawnTrials {
public:
    // Metres. Both are the project's own, and untried on the real world.
    static constexpr double max_displacement = 0.25;
    static constexpr float max_height = 0.5F;

    explicit SpawnTrials(CellLocator& cells) : cells_(cells), resolver_(cells.world()) {}

    /// ACE's placement with sliding, among the DATs' objects. Hooks, storage and corpses stay where they are. Fails for
    /// a body that the resolver does not take.
    Result<SpawnTrial> place(const Spawn& spawn);
    /// Metres down to what would hold it, the server's objects included, if that is over `max_height`. Infinite if
    /// nothing would.
    std::optional<float> height_of_fall(const Spawn& spawn, const SpawnTrial& trial);

private:
    CellLocator& cells_;
    Resolver resolver_;
};

}  // namespace datscope
