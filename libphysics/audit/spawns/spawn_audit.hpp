// What a server spawns, and what is wrong with where it does (docs/model/server.md 6).
#pragma once

#include <array>
#include <functional>

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/spawns/site_judge.hpp"

namespace datscope {

struct SpawnQuestion {
    const ServerSetting& server;
    const World* world;  ///< One with that server, or null to judge the rows alone.
    /// A cell selects by the stated one and that in which it stands, and a model by the weenie's Setup.
    const Selection& selection;
};

struct SpawnCensus {
    std::uint64_t landblocks = 0;  ///< With a selected instance.
    std::uint64_t instances = 0;
    std::array<std::uint64_t, spawn_ways.size()> by_way{};
    std::uint64_t never_spawned = 0;
    std::uint64_t creatures_left_out = 0;

    // Of those that are due to appear.
    std::uint64_t sited = 0;                 ///< Judged against the DATs.
    std::uint64_t in_absent_landblocks = 0;  ///< Or in one of whose rooms the DATs lack some.
    std::uint64_t bodies_refused = 0;

    void add(const SpawnCensus& later);
};

/// The findings reach `sink` by landblock and guid.
SpawnCensus audit_spawns(const SpawnQuestion& question, const SurveyOptions& options,
                         const std::function<void(SpawnFinding)>& sink);

/// The selected ones of a landblock, as the audit sees them.
std::vector<Spawn> selected_spawns(const SpawnQuestion& question, LandblockId block);

/// One weenie at a place where no row need put it, as a generator does.
struct TriedSpawn {
    std::vector<SpawnFinding> findings;
    SiteVerdict verdict;
};

/// `weenie` is of the World's Population. The object is not tested against that of its own guid.
TriedSpawn try_spawn(const World& world, const Weenie& weenie, std::uint32_t guid, const Position& position);

}  // namespace datscope
