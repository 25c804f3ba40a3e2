#include "libphysics/diff/collision_diff.hpp"

#include <algorithm>
#include <set>

#include "datscope/dat/record_type.hpp"
#include "datscope/dat/references.hpp"
#include "datscope/physics/population.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {
namespace {

using RecordSet = std::set<RecordId>;

/// For a record of the portal file, the differing records that it is or leads to. Those with none are not listed.
using Dependence = std::map<RecordId, RecordSet>;

/// Calls `visit(id, references)` for the readable records in a range. Whoever uses the others reports them.
Result<void> visit_references(const World& world, DatKind dat, RecordId first, RecordId last,
                              const std::function<void(RecordId, const References&)>& visit) {
    const DatFile& file = world.dats().file(dat);
    const Region* region = dat == DatKind::cell ? world.region() : nullptr;
    Bytes buffer;
    return file.for_each_entry(first, last, [&](const Entry& entry) {
        const Result<References> references = file.read(entry, buffer).and_then([&](ByteView bytes) {
            return references_of(dat, entry.id, bytes, Closure::physics, region);
        });
        if (references) visit(entry.id, *references);
    });
}

void add_differing(const Dependence& dependence, RecordId record, RecordSet& found) {
    if (const auto known = dependence.find(record); known != dependence.end()) {
        found.insert(known->second.begin(), known->second.end());
    }
}

Result<Dependence> trace_dependence(BothSides<const World&> worlds, const RecordDiff& records) {
    Dependence dependence;
    const bool has_server = worlds.a.population() != nullptr;
    for (const RecordChange& change : records.changes) {
        const RecordType type = type_of(change.dat, change.id);
        if ((change.dat == DatKind::portal && (is_physics_record(type) || type == RecordType::degrade_table)) ||
            (has_server && is_motion_table(change.dat, change.id))) {
            dependence[change.id] = {change.id};
        }
    }
    if (dependence.empty()) return dependence;

    // Degrade tables, GfxObjs, Setups, Scenes, MotionTables: each type names only those before it. A table's GfxObj is
    // the exception, and rightly counts as itself alone, since the client does not follow its degrade id.
    for (const std::uint32_t first : {0x11000000U, 0x01000000U, 0x02000000U, 0x12000000U, 0x09000000U}) {
        if (!has_server && is_motion_table(DatKind::portal, RecordId(first))) continue;
        for (const World* world : {&worlds.a, &worlds.b}) {
            const Result<void> visited =
                visit_references(*world, DatKind::portal, RecordId(first), RecordId(first + 0xFFFF),
                                 [&](RecordId id, const References& references) {
                                     RecordSet found;
                                     for (const Reference& reference : references)
                                         add_differing(dependence, reference.id, found);
                                     if (!found.empty()) dependence[id].merge(found);
                                 });
            if (!visited) return failure(visited.error());
        }
    }
    return dependence;
}

class Tracer {
public:
    Tracer(BothSides<const World&> worlds, const RecordDiff& records, Dependence dependence)
        : worlds_(worlds), dependence_(std::move(dependence)) {
        for (const RecordChange& change : records.changes) {
            const LandblockId block = LandblockId::of(change.id);
            if (change.dat == DatKind::cell && block.on_map()) edited_.insert(block);
        }
    }

    bool may_differ(RecordId record) const { return dependence_.contains(record); }

    /// The landblocks whose own records differ or lead to one that does.
    Result<std::vector<LandblockId>> affected_landblocks(const SurveyOptions& options) {
        std::set<LandblockId> affected = edited_;
        if (!dependence_.empty()) {
            // A landblock that only B has is among the edited.
            Result<std::vector<LandblockId>> all = worlds_.a.landblocks();
            if (!all) return all;
            std::set<LandblockId> either(all->begin(), all->end());
            either.insert(edited_.begin(), edited_.end());
            survey(std::vector(either.begin(), either.end()), options,
                   [&](std::span<const LandblockId> run) { return trace_run(run, affected); });
        }
        return std::vector(affected.begin(), affected.end());
    }

    RecordSet used_by_scenery(const BothSides<LandblockObjects>& built) const {
        RecordSet used;
        for (const LandblockObjects* side : {&built.a, &built.b}) {
            for (const Object& object : side->objects) {
                if (object.kind == ObjectKind::scenery) add_differing(dependence_, object.model->id, used);
            }
        }
        return used;
    }

    void add_user(LandblockId block, const RecordSet& used) {
        for (const RecordId id : used) users_[id].push_back(block);
    }

    RecordUsers take_users() {
        for (const auto& [id, differing] : dependence_) {
            if (!differing.contains(id)) continue;
            std::vector<LandblockId>& blocks = users_[id];
            std::ranges::sort(blocks);
            blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
        }
        return std::move(users_);
    }

private:
    struct Trace {
        LandblockId block;
        RecordSet named;  ///< What its records name that may differ.
    };

    Delivery trace_run(std::span<const LandblockId> run, std::set<LandblockId>& affected) {
        std::vector<Trace> traces;
        for (const LandblockId block : run) {
            Trace trace{block};
            add_named(worlds_.a, trace);
            if (const Population* population = worlds_.a.population()) add_named(*population, trace);
            // Otherwise B's records are the same, and so name the same.
            if (edited_.contains(block) || may_differ(region_id)) add_named(worlds_.b, trace);
            if (!trace.named.empty()) traces.push_back(std::move(trace));
        }
        return [this, &affected, traces = std::move(traces)] {
            for (const Trace& trace : traces) {
                affected.insert(trace.block);
                add_user(trace.block, certainly_used(trace.named));
            }
        };
    }

    void add_named(const World& world, Trace& trace) const {
        const Result<void> visited =
            visit_references(world, DatKind::cell, trace.block.record(0), trace.block.terrain_record(),
                             [&](RecordId, const References& references) {
                                 for (const Reference& reference : references) {
                                     if (reference.dat == DatKind::portal && may_differ(reference.id))
                                         trace.named.insert(reference.id);
                                 }
                             });
        if (!visited) world.problems().report(visited.error());
    }

    void add_named(const Population& population, Trace& trace) const {
        for (const RecordId id : population.records_named_in(trace.block)) {
            if (may_differ(id)) trace.named.insert(id);
        }
    }

    /// Which of a Scene's models stand in a landblock is known only once it is built.
    RecordSet certainly_used(const RecordSet& named) const {
        RecordSet used;
        for (const RecordId id : named) {
            if (type_of(DatKind::portal, id) != RecordType::scene) {
                add_differing(dependence_, id, used);
            } else if (dependence_.at(id).contains(id)) {
                used.insert(id);
            }
        }
        return used;
    }

    BothSides<const World&> worlds_;
    Dependence dependence_;
    std::set<LandblockId> edited_;
    RecordUsers users_;
};

/// `diff_collision`, which also tells the landblocks whose own records differ or lead to one that does.
Result<RecordUsers> diff_affected(BothSides<const World&> worlds, const RecordDiff& records,
                                  const SurveyOptions& options,
                                  const std::function<Delivery(const LandblockDiff&)>& found,
                                  std::vector<LandblockId>& affected) {
    Result<Dependence> dependence = trace_dependence(worlds, records);
    if (!dependence) return failure(dependence.error());
    Tracer tracer(worlds, records, std::move(*dependence));
    Result<std::vector<LandblockId>> traced = tracer.affected_landblocks(options);
    if (!traced) return failure(traced.error());
    affected = std::move(*traced);

    const MayDiffer may_differ = [&](RecordId record) { return tracer.may_differ(record); };
    // A neighbour's objects are listed in a landblock's cells, and so change with them.
    survey(with_neighbours(affected), options, [&](std::span<const LandblockId> run) -> Delivery {
        std::vector<Delivery> deliveries;
        for (const LandblockId block : run) {
            LandblockDiff diff{{worlds.a.build_objects(block), worlds.b.build_objects(block)}};
            deliveries.emplace_back(
                [&tracer, block, used = tracer.used_by_scenery(diff.built)] { tracer.add_user(block, used); });
            diff.changes = compare_landblocks(worlds, diff.built, may_differ);
            if (!diff.changes.empty()) deliveries.push_back(found(diff));
        }
        return [deliveries = std::move(deliveries)] {
            for (const Delivery& deliver : deliveries) deliver();
        };
    });
    return tracer.take_users();
}

std::vector<CellId> changed_cells(const LandblockDiff& block) {
    std::vector<CellId> cells;
    for (const CollisionChange& change : block.changes) {
        cells.push_back(change.place.cell);
        for (const Object* object : {change.object.a, change.object.b}) {
            if (object != nullptr) cells.insert(cells.end(), object->cells.begin(), object->cells.end());
        }
        if (change.subject != ChangeSubject::landblock) continue;
        for (const Room& room : block.built.b.structure->rooms) cells.push_back(room.id);
    }
    return cells;
}

}  // namespace

LandblockDiff diff_landblock(BothSides<const World&> worlds, LandblockId id) {
    LandblockDiff diff{{worlds.a.build_objects(id), worlds.b.build_objects(id)}};
    diff.changes = compare_landblocks(worlds, diff.built, [](RecordId) { return true; });
    return diff;
}

Result<RecordUsers> diff_collision(BothSides<const World&> worlds, const RecordDiff& records,
                                   const SurveyOptions& options,
                                   const std::function<Delivery(const LandblockDiff&)>& found) {
    std::vector<LandblockId> affected;
    return diff_affected(worlds, records, options, found, affected);
}

Result<TouchedPlaces> touched_places(BothSides<const World&> worlds, const RecordDiff& records,
                                     const SurveyOptions& options) {
    TouchedPlaces touched;
    const auto gather = [&](const LandblockDiff& block) -> Delivery {
        return [&touched, cells = changed_cells(block)] {
            touched.cells.insert(touched.cells.end(), cells.begin(), cells.end());
        };
    };
    const Result<RecordUsers> users = diff_affected(worlds, records, options, gather, touched.landblocks);
    if (!users) return failure(users.error());
    std::ranges::sort(touched.cells);
    touched.cells.erase(std::unique(touched.cells.begin(), touched.cells.end()), touched.cells.end());

    std::set<LandblockId> landblocks(touched.landblocks.begin(), touched.landblocks.end()), beside;
    for (const CellId cell : touched.cells) {
        if (cell.is_indoor()) {
            landblocks.insert(cell.landblock());
            continue;
        }
        for (const CellId next : landcells_around(cell)) beside.insert(next.landblock());
    }
    for (const LandblockId id : beside) {
        if (!worlds.b.structure(id)->buildings.empty()) landblocks.insert(id);
    }
    touched.landblocks.assign(landblocks.begin(), landblocks.end());
    return touched;
}

}  // namespace datscope
