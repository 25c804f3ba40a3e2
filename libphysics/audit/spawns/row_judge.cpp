#include "libphysics/audit/spawns/row_judge.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libdat/support/text.hpp"

namespace datscope {
namespace {

void judge_guid(const Spawn& spawn, std::vector<SpawnFinding>& findings) {
    constexpr std::uint32_t first_static = 0x70000000, first_dynamic = 0x80000000, per_landblock = 0x1000;
    const InstanceRow& row = *spawn.row;
    const std::uint32_t first = first_static + row.cell.landblock().value() * per_landblock;
    if (row.guid - first < per_landblock) return;
    Finding& finding = add_spawn_finding(findings, spawn, FindingKind::guid_range,
                                         fmt::format("landblock {} has 0x{:08X} to 0x{:08X}",
                                                     to_string(row.cell.landblock()), first, first + per_landblock - 1))
                           .finding;
    if (row.guid < first_dynamic) return;
    finding.severity = Severity::error;
    finding.message = "Its guid is one of those that ACE hands out itself, so ACE refuses to start.";
}

void judge_rotation(const Spawn& spawn, std::vector<SpawnFinding>& findings) {
    const auto [w, x, y, z] = spawn.row->frame.rotation;
    const double length = length_of(spawn.row->frame.rotation);
    if (std::abs(length - 1) <= unit_length_tolerance) return;
    SpawnFinding& found =
        add_spawn_finding(findings, spawn, FindingKind::bad_rotation,
                          fmt::format("its angles {} {} {} {} have the length {:.3g}", w, x, y, z, length));
    found.finding.size = std::abs(length - 1);
    found.right_rotation = stated_position(*spawn.row).frame.rotation;
}

}  // namespace

RowJudge::RowJudge(const Population& population, std::span<const Spawn> spawns) : population_(population) {
    for (const Spawn& spawn : spawns) {
        if (!spawn.row->is_link_child) first_at_.emplace(spot_of(*spawn.row), spawn.row->guid);
        if (spawn.is_made() && spawn.way != SpawnWay::generated) continue;
        for (const LinkRow& link : population.links_from(spawn.row->guid)) idle_parent_of_.emplace(link.child, &spawn);
    }
}

RowJudge::Spot RowJudge::spot_of(const InstanceRow& row) {
    return {row.wcid, row.cell, row.frame.origin.x, row.frame.origin.y, row.frame.origin.z};
}

std::string RowJudge::why_orphaned(const Spawn& spawn) const {
    const auto found = idle_parent_of_.find(spawn.row->guid);
    if (found == idle_parent_of_.end()) return "no instance of its landblock has a link to it";
    const Spawn& parent = *found->second;
    return fmt::format(
        "its parent, {}, {}", instance_text(parent.weenie, parent.row->wcid, parent.row->guid),
        parent.outcome() ? "is itself a generator's child, and ACE follows no links from those" : "is not spawned");
}

void RowJudge::judge_links(const Spawn& spawn, std::vector<SpawnFinding>& findings) const {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> strays;
    const LinkRow* first = nullptr;
    for (const LinkRow& link : population_.links_from(spawn.row->guid)) {
        const InstanceRow* child = population_.instance(link.child);
        if (child != nullptr && child->cell.landblock() == spawn.row->cell.landblock()) continue;
        if (first == nullptr) first = &link;
        strays.push_back(
            fmt::format("its child 0x{:08X} {}", link.child,
                        child == nullptr ? "does not exist" : "is in landblock " + to_string(child->cell.landblock())));
    }
    if (first == nullptr) return;
    std::string why = joined(first_of(strays, most_named), "; ");
    if (strays.size() > most_named) why += fmt::format("; and {} more", strays.size() - most_named);
    Finding& finding = add_spawn_finding(findings, spawn, FindingKind::dangling_link, std::move(why)).finding;
    finding.size = static_cast<double>(strays.size());
    finding.row = {population_.file_of(first->source), first->source.line};
}

void RowJudge::judge(const Spawn& spawn, std::vector<SpawnFinding>& findings) const {
    const InstanceRow& row = *spawn.row;
    if (spawn.weenie == nullptr) add_spawn_finding(findings, spawn, FindingKind::missing_weenie);
    if (!spawn.way) add_spawn_finding(findings, spawn, FindingKind::orphan, why_orphaned(spawn));
    judge_links(spawn, findings);
    judge_guid(spawn, findings);
    judge_rotation(spawn, findings);
    if (const std::uint32_t first = row.is_link_child ? row.guid : first_at_.at(spot_of(row)); first != row.guid)
        add_spawn_finding(findings, spawn, FindingKind::duplicate, fmt::format("the other is 0x{:08X}", first));
}

}  // namespace datscope
