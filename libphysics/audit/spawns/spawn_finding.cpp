#include "libphysics/audit/spawns/spawn_finding.hpp"

#include <utility>

namespace datscope {

SpawnFinding& add_spawn_finding(std::vector<SpawnFinding>& findings, const Spawn& spawn, FindingKind kind,
                                std::string why) {
    const InstanceRow& row = *spawn.row;
    const Position place = spawn.position.value_or(stated_position(row));
    Finding finding{.kind = kind,
                    .id = to_string(RecordId(row.guid)),
                    .landblock = row.cell.landblock(),
                    .model = spawn.weenie != nullptr ? spawn.weenie->setup : RecordId(),
                    .object_kind = ObjectKind::server,
                    .cell = row.cell,
                    .origin = row.frame.origin,
                    .place = place,
                    .instance = InstanceLabel{row.guid, row.wcid, spawn.weenie},
                    .why = std::move(why)};
    return findings.emplace_back(SpawnFinding{std::move(finding)});
}

}  // namespace datscope
