#include "datscope/physics/population.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libdat/support/text.hpp"
#include "libphysics/world/weenie.hpp"

namespace datscope {
namespace {

LandblockId stated_landblock(const InstanceRow& row) {
    return row.cell.landblock();
}

}  // namespace

Population::Population(ServerRows rows)
    : files_(std::move(rows.files)), instances_(std::move(rows.instances)), links_(std::move(rows.links)) {
    weenies_.reserve(rows.weenies.size());
    for (WeenieRows& weenie : rows.weenies) weenies_.push_back(make_weenie(std::move(weenie)));
    std::ranges::sort(weenies_, {}, &Weenie::wcid);
    std::ranges::sort(links_, {}, [](const LinkRow& link) { return std::pair(link.parent, link.child); });
    std::ranges::sort(instances_, {},
                      [](const InstanceRow& row) { return std::pair(stated_landblock(row), row.guid); });

    by_guid_.reserve(instances_.size());
    for (const InstanceRow& row : instances_) {
        by_guid_.push_back(&row);
        const std::optional<OutdoorPoint> under = normalise_outdoors(stated_landblock(row), row.frame.origin);
        if (under && under->cell.landblock() != stated_landblock(row))
            overhanging_[under->cell.landblock()].push_back(&row);
    }
    std::ranges::sort(by_guid_, {}, &InstanceRow::guid);
}

const Weenie* Population::weenie(std::uint32_t wcid) const {
    const auto found = std::ranges::lower_bound(weenies_, wcid, {}, &Weenie::wcid);
    return found != weenies_.end() && found->wcid == wcid ? &*found : nullptr;
}

const InstanceRow* Population::instance(std::uint32_t guid) const {
    const auto found = std::ranges::lower_bound(by_guid_, guid, {}, &InstanceRow::guid);
    return found != by_guid_.end() && (*found)->guid == guid ? *found : nullptr;
}

std::span<const InstanceRow> Population::instances_in(LandblockId block) const {
    return std::ranges::equal_range(instances_, block, {}, stated_landblock);
}

std::span<const InstanceRow* const> Population::instances_over(LandblockId block) const {
    const auto found = overhanging_.find(block);
    if (found == overhanging_.end()) return {};
    return found->second;
}

std::span<const LinkRow> Population::links_from(std::uint32_t parent) const {
    return std::ranges::equal_range(links_, parent, {}, &LinkRow::parent);
}

std::set<RecordId> Population::records_named_in(LandblockId block) const {
    std::set<RecordId> named;
    for (const InstanceRow& row : instances_in(block)) {
        if (const Weenie* found = weenie(row.wcid)) named.insert({found->setup, found->pose.motion_table});
    }
    named.erase(RecordId());
    return named;
}

std::vector<LandblockId> Population::landblocks() const {
    std::vector<LandblockId> found;
    for (const InstanceRow& row : instances_) {
        if (found.empty() || found.back() != stated_landblock(row)) found.push_back(stated_landblock(row));
    }
    return found;
}

bool ServerSetting::is_open(std::uint32_t guid, const Weenie& weenie) const {
    if (!weenie.is_door()) return false;
    const auto named = door_open.find(guid);
    return named != door_open.end() ? named->second : doors_open.value_or(weenie.starts_open());
}

std::string instance_text(const Weenie* weenie, std::uint32_t wcid, std::uint32_t guid) {
    const std::string name = weenie != nullptr ? excerpt(weenie->name) : "";
    return fmt::format("{} (weenie {}, 0x{:08X})", name.empty() ? "an instance" : name, wcid, guid);
}

}  // namespace datscope
