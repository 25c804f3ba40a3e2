// The findings that a landblock's rows show by themselves.
#pragma once

#include <map>
#include <span>
#include <tuple>

#include "libphysics/audit/spawns/spawn_finding.hpp"

namespace datscope {

class RowJudge {
public:
    /// `spawns` are all those of one landblock, and must outlive it.
    RowJudge(const Population& population, std::span<const Spawn> spawns);

    void judge(const Spawn& spawn, std::vector<SpawnFinding>& findings) const;

private:
    using Spot = std::tuple<std::uint32_t, CellId, float, float, float>;

    static Spot spot_of(const InstanceRow& row);
    std::string why_orphaned(const Spawn& spawn) const;
    void judge_links(const Spawn& spawn, std::vector<SpawnFinding>& findings) const;

    const Population& population_;
    std::map<Spot, std::uint32_t> first_at_;                ///< Guids of those that are no children.
    std::map<std::uint32_t, const Spawn*> idle_parent_of_;  ///< By the child's guid. They spawn no children.
};

}  // namespace datscope
