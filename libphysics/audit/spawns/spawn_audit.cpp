#include "libphysics/audit/spawns/spawn_audit.hpp"

#include <algorithm>

#include "libphysics/audit/spawns/row_judge.hpp"

namespace datscope {
namespace {

/// A player's file holds only the places visited, and a room that it lacks is no fault of the server's. A landblock off
/// the map is in no file.
bool has_whole_landblock(CellLocator& cells, LandblockId id) {
    if (!id.on_map()) return true;
    const LandblockStructure& block = cells.structure(id);
    const std::uint32_t counted = block.counted_rooms.value_or(0);
    const auto is_counted = [&](const Room& room) {
        return room.id.low_word() - CellId::first_room < std::int64_t{counted};
    };
    return !block.is_empty() && std::ranges::count_if(block.rooms, is_counted) == std::int64_t{counted};
}

bool is_selected(const Selection& selection, const Spawn& spawn) {
    return (selection.includes(spawn.row->cell) ||
            selection.includes(spawn.position.value_or(stated_position(*spawn.row)).cell)) &&
           selection.includes_model(spawn.weenie != nullptr ? spawn.weenie->setup : RecordId());
}

bool is_creature_left_out(const ServerSetting& server, const Spawn& spawn) {
    return !server.creatures && spawn.weenie != nullptr && spawn.weenie->traits.creature;
}

/// One thread's part of the audit.
class SpawnSurvey {
public:
    explicit SpawnSurvey(const SpawnQuestion& question)
        : question_(question), population_(*question.server.population) {
        if (question.world != nullptr) sites_.emplace(cells_.emplace(*question.world));
    }

    /// Null if the DATs cannot speak for it.
    CellLocator* cells_for(LandblockId block) {
        return cells_ && has_whole_landblock(*cells_, block) ? &*cells_ : nullptr;
    }

    void judge(LandblockId block) {
        if (population_.instances_in(block).empty()) return;
        CellLocator* cells = cells_for(block);
        const std::vector<Spawn> spawns = spawns_of(population_, block, cells);
        const RowJudge rows(population_, spawns);
        const std::uint64_t earlier_instances = census.instances;
        for (const Spawn& spawn : spawns) {
            if (!is_selected(question_.selection, spawn)) continue;
            if (is_creature_left_out(question_.server, spawn)) {
                ++census.creatures_left_out;
                continue;
            }
            const std::size_t first = findings.size();
            count(spawn);
            rows.judge(spawn, findings);
            if (cells_ && spawn.weenie != nullptr && spawn.way)
                count(cells != nullptr ? sites_->judge(spawn, findings).judged : Judged::landblock_absent);
            for (SpawnFinding& found : std::span(findings).subspan(first)) {
                const RowSource& source = spawn.row->source;
                if (!found.finding.row) found.finding.row = {population_.file_of(source), source.line};
            }
        }
        if (census.instances > earlier_instances) ++census.landblocks;
    }

    SpawnCensus census;
    std::vector<SpawnFinding> findings;

private:
    void count(const Spawn& spawn) {
        ++census.instances;
        ++(spawn.outcome() ? census.by_way.at(static_cast<std::size_t>(*spawn.way)) : census.never_spawned);
    }

    void count(Judged judged) {
        ++(judged == Judged::wholly         ? census.sited
           : judged == Judged::body_refused ? census.bodies_refused
                                            : census.in_absent_landblocks);
    }

    const SpawnQuestion& question_;
    const Population& population_;
    std::optional<CellLocator> cells_;
    std::optional<SiteJudge> sites_;
};

}  // namespace

void SpawnCensus::add(const SpawnCensus& later) {
    landblocks += later.landblocks;
    instances += later.instances;
    for (std::size_t way = 0; way < by_way.size(); ++way) by_way[way] += later.by_way[way];
    never_spawned += later.never_spawned;
    creatures_left_out += later.creatures_left_out;
    sited += later.sited;
    in_absent_landblocks += later.in_absent_landblocks;
    bodies_refused += later.bodies_refused;
}

SpawnCensus audit_spawns(const SpawnQuestion& question, const SurveyOptions& options,
                         const std::function<void(SpawnFinding)>& sink) {
    SpawnCensus total;
    survey(question.selection.landblocks, options, [&](std::span<const LandblockId> landblocks) -> Delivery {
        SpawnSurvey run(question);
        for (const LandblockId block : landblocks) run.judge(block);
        return [&total, &sink, census = run.census, findings = std::move(run.findings)]() mutable {
            total.add(census);
            for (SpawnFinding& finding : findings) sink(std::move(finding));
        };
    });
    return total;
}

std::vector<Spawn> selected_spawns(const SpawnQuestion& question, LandblockId block) {
    if (question.server.population->instances_in(block).empty()) return {};
    SpawnSurvey run(question);
    std::vector<Spawn> spawns = spawns_of(*question.server.population, block, run.cells_for(block));
    std::erase_if(spawns, [&](const Spawn& spawn) {
        return !is_selected(question.selection, spawn) || is_creature_left_out(question.server, spawn);
    });
    return spawns;
}

TriedSpawn try_spawn(const World& world, const Weenie& weenie, std::uint32_t guid, const Position& position) {
    CellLocator cells(world);
    TriedSpawn tried{.verdict = {Judged::landblock_absent}};
    if (!has_whole_landblock(cells, position.cell.landblock())) return tried;
    const InstanceRow row{guid, weenie.wcid, position.cell, position.frame};
    Spawn spawn{&row, &weenie, SpawnWay::direct};
    find_model_and_cell(cells, spawn);
    tried.verdict = SiteJudge(cells).judge(spawn, tried.findings);
    return tried;
}

}  // namespace datscope
