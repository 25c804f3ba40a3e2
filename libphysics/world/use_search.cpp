#include "libphysics/world/use_search.hpp"

#include <algorithm>
#include <deque>

#include "datscope/physics/population.hpp"
#include "libphysics/world/record_faults.hpp"

namespace datscope {
namespace {

/// By the record that they name.
using PortalReferrers = std::multimap<RecordId, RecordUse>;

std::vector<RecordUse> steps_out_of(const World& world, std::span<const Entry> entries) {
    std::vector<RecordUse> steps;
    Bytes buffer;
    for (const Entry& entry : entries) {
        const Result<References> named = world.dats().portal.read(entry, buffer).and_then([&](ByteView bytes) {
            return references_of(DatKind::portal, entry.id, bytes, Closure::physics, nullptr);
        });
        if (!named) {
            world.problems().report(named.error());
            continue;
        }
        for (const Reference& reference : *named) steps.push_back({DatKind::portal, entry.id, reference});
    }
    return steps;
}

PortalReferrers portal_referrers(const World& world, unsigned jobs) {
    std::vector<Entry> entries;
    const Result<void> listed =
        world.dats().portal.for_each_entry(RecordId(0), RecordId(0xFFFFFFFF), [&](const Entry& entry) {
            if (has_references(DatKind::portal, entry.id, Closure::physics)) entries.push_back(entry);
        });
    if (!listed) world.problems().report(listed.error());

    constexpr std::size_t run_length = 256;
    PortalReferrers referrers;
    run_in_order((entries.size() + run_length - 1) / run_length, jobs, [&](std::size_t run) -> Delivery {
        const std::span<const Entry> rest = std::span(entries).subspan(run * run_length);
        return [&referrers, steps = steps_out_of(world, rest.first(std::min(run_length, rest.size())))] {
            for (const RecordUse& step : steps) referrers.emplace(step.first_step.id, step);
        };
    });
    return referrers;
}

bool server_may_place(const Population& population, LandblockId block, const UseSearch& search) {
    const auto leads_there = [&](const InstanceRow& row) {
        const Weenie* weenie = population.weenie(row.wcid);
        return weenie != nullptr && search.leads_there(weenie->setup);
    };
    return std::ranges::any_of(population.instances_in(block), leads_there) ||
           std::ranges::any_of(population.instances_over(block),
                               [&](const InstanceRow* row) { return leads_there(*row); });
}

}  // namespace

UseSearch::UseSearch(const World& world, std::span<const RecordId> sought, unsigned jobs) : world_(world) {
    const PortalReferrers referrers = portal_referrers(world, jobs);
    for (const RecordId id : sought) steps_from_.emplace(id, 0);
    for (std::deque<RecordId> waiting(sought.begin(), sought.end()); !waiting.empty(); waiting.pop_front()) {
        const RecordId named = waiting.front();
        types_.insert(type_of(DatKind::portal, named));
        for (auto [at, end] = referrers.equal_range(named); at != end; ++at) {
            const RecordUse& use = at->second;
            if (!steps_from_.emplace(use.id, steps_from_.at(named) + 1).second) continue;
            portal_uses_.push_back(use);
            waiting.push_back(use.id);
        }
    }
    std::ranges::sort(portal_uses_, {}, &RecordUse::id);
}

template <class Record>
void UseSearch::look_at(const Entry& entry, Record& record, Bytes& buffer, References& named,
                        std::vector<RecordUse>& uses) const {
    if (!read_reporting_faults(world_.dats(), world_.problems(), entry, buffer, record)) return;
    named.clear();
    if constexpr (std::is_same_v<Record, LandBlock>) {
        add_references(record, world_.region(), named);
    } else {
        add_references(record, Closure::physics, named);
    }
    const Reference* nearest = nullptr;
    for (const Reference& reference : named) {
        if (reference.dat != DatKind::portal || !leads_there(reference.id)) continue;
        if (nearest == nullptr || steps_from_.at(reference.id) < steps_from_.at(nearest->id)) nearest = &reference;
    }
    if (nearest != nullptr) uses.push_back({DatKind::cell, entry.id, *nearest});
}

std::vector<RecordUse> UseSearch::in_landblocks(std::span<const LandblockId> landblocks) const {
    using enum RecordType;
    const bool seeks_model = types_.contains(gfxobj) || types_.contains(setup);
    std::vector<RecordUse> uses;
    LandBlock terrain;
    LandBlockInfo info;
    EnvCell room;
    Bytes buffer;
    References named;
    const auto visit = [&](const Entry& entry) {
        const RecordType type = type_of(DatKind::cell, entry.id);
        if (type == landblock && types_.contains(scene)) look_at(entry, terrain, buffer, named, uses);
        if (type == landblockinfo && seeks_model) look_at(entry, info, buffer, named, uses);
        if (type == envcell && (seeks_model || types_.contains(environment))) look_at(entry, room, buffer, named, uses);
    };
    for (const LandblockId block : landblocks) {
        const Result<void> listed = world_.dats().cell.for_each_entry(block.record(0), block.terrain_record(), visit);
        if (!listed) world_.problems().report(listed.error());
    }
    return uses;
}

std::vector<LandblockId> landblocks_worth_building(const World& world, const Selection& selection,
                                                   const SurveyOptions& options) {
    // So many are built in less time than it takes to read the portal file.
    constexpr std::size_t few = 9;
    if (selection.models.empty() || selection.landblocks.size() <= few) return selection.landblocks;

    const UseSearch search(world, selection.models, options.jobs);
    std::set<LandblockId> kept;
    survey(selection.landblocks, options, [&](std::span<const LandblockId> run) -> Delivery {
        return [&, run, uses = search.in_landblocks(run)] {
            for (const RecordUse& use : uses) kept.insert(LandblockId::of(use.id));
            for (const LandblockId block : run) {
                if (world.population() != nullptr && server_may_place(*world.population(), block, search))
                    kept.insert(block);
            }
        };
    });
    return {kept.begin(), kept.end()};
}

}  // namespace datscope
