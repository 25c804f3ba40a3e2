// The findings on an instance that take the DATs: its Setup, its cell, and its place among what is solid.
#pragma once

#include "libphysics/audit/spawns/doorways.hpp"
#include "libphysics/audit/spawns/spawn_trials.hpp"

namespace datscope {

/// How far an instance could be judged.
enum class Judged : std::uint8_t {
    wholly,
    landblock_absent,  ///< It stands over one that the DATs lack.
    body_refused,      ///< The resolver does not take its body, or its scale is past the limit.
};

struct SiteVerdict {
    Judged judged = Judged::wholly;
    std::optional<SpawnTrial> trial;  ///< Nothing if it did not get that far.
};

/// For one thread.
class SiteJudge {
public:
    explicit SiteJudge(CellLocator& cells) : cells_(cells), trials_(cells), doorways_(cells) {}

    /// `spawn` has been through `find_model_and_cell`.
    SiteVerdict judge(const Spawn& spawn, std::vector<SpawnFinding>& findings);

private:
    Judged judge_cell(const Spawn& spawn, std::vector<SpawnFinding>& findings);
    void judge_trial(const Spawn& spawn, const SpawnTrial& trial, std::vector<SpawnFinding>& findings);
    void judge_doorways(const Spawn& spawn, std::vector<SpawnFinding>& findings);

    CellLocator& cells_;
    SpawnTrials trials_;
    DoorwayWalks doorways_;
};

}  // namespace datscope
