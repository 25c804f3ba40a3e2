#include "datscope/physics/cut.hpp"

#include <algorithm>
#include <set>

#include "datscope/physics/population.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {
namespace {

using LandblockSet = std::set<LandblockId>;

/// Whether a mover that stays in the selection can have the cell in its list: it is there, or a landcell next to it.
bool within_reach(const LandblockSet& selected, CellId cell) {
    if (selected.contains(cell.landblock())) return true;
    if (!cell.is_landcell()) return false;
    for (const int dx : {-1, 0, 1}) {
        for (const int dy : {-1, 0, 1}) {
            const CellId beside = landcell_at_grid(grid_x(cell) + dx, grid_y(cell) + dy);
            if (beside && selected.contains(beside.landblock())) return true;
        }
    }
    return false;
}

/// The landblocks that an object's registration rests on. Its anchor, if it has one, is among its cells.
std::vector<LandblockId> landblocks_of(const Object& object) {
    std::vector<LandblockId> blocks{object.landblock()};
    for (const CellId cell : object.cells) {
        if (cell.landblock() != blocks.back()) blocks.push_back(cell.landblock());
    }
    return blocks;
}

struct Reach {
    LandblockSet landblocks;           ///< Beyond the selection, what its objects and those that it meets rest on.
    std::vector<LostObject> crossing;  ///< The objects that are partly in the selection and partly not.
};

void add_reach(const Object& object, const LandblockSet& selected, Reach& reach) {
    const auto is_selected = [&](LandblockId block) { return selected.contains(block); };
    const std::vector<LandblockId> blocks = landblocks_of(object);
    const auto outside = std::ranges::find_if_not(blocks, is_selected);
    if (outside == blocks.end()) return;
    if (std::ranges::any_of(blocks, is_selected)) {
        reach.crossing.push_back({object, *outside});
    } else if (std::ranges::none_of(object.cells, [&](CellId cell) { return within_reach(selected, cell); })) {
        return;
    }
    reach.landblocks.insert(blocks.begin(), blocks.end());
}

Reach find_reach(const World& world, const LandblockSet& selected, const SurveyOptions& options) {
    const std::vector<LandblockId> around = with_neighbours({selected.begin(), selected.end()});
    Reach reach{{around.begin(), around.end()}};
    survey(around, options, [&](std::span<const LandblockId> run) -> Delivery {
        Reach found;
        for (const LandblockId block : run) {
            const LandblockObjects built = world.build_objects(block);
            for (const Object& object : built.objects) add_reach(object, selected, found);
        }
        return [&reach, found = std::move(found)] {
            reach.landblocks.insert(found.landblocks.begin(), found.landblocks.end());
            reach.crossing.insert(reach.crossing.end(), found.crossing.begin(), found.crossing.end());
        };
    });
    return reach;
}

/// Keeps records, and then what they lead to. The cell file's references stay within a landblock, which is kept whole,
/// so only those into the portal file are followed.
class Collector {
public:
    Collector(const World& world, Closure closure, Cut& cut) : world_(world), closure_(closure), cut_(cut) {}

    Result<void> keep_landblock(LandblockId block) {
        const Result<std::vector<Entry>> entries = world_.dats().cell.entries(block.record(0), block.terrain_record());
        if (!entries) return failure(entries.error());
        if (!entries->empty()) cut_.landblocks.push_back(block);
        for (const Entry& entry : *entries) {
            if (entry.id != iteration_record_id) keep(DatKind::cell, entry);
        }
        return {};
    }

    void want(const Reference& reference) {
        if (reference.dat != DatKind::portal || reference.id == iteration_record_id) return;
        if (wanted_.insert(reference.id).second) pending_.push_back(reference);
    }

    Result<void> keep_wanted() {
        while (!pending_.empty()) {
            const Reference next = pending_.back();
            pending_.pop_back();
            const Result<std::optional<Entry>> entry = world_.dats().portal.find(next.id);
            if (!entry) return failure(entry.error());
            if (*entry) {
                keep(DatKind::portal, **entry);
                // Preparing a model reports what is wrong with it, also if no object of the selection is made of it.
                if (next.role == Role::static_model || next.role == Role::scenery_model) world_.model(next.id);
            } else if (next.role == Role::presentation) {
                ++cut_.absent_presentation;
            }
        }
        return {};
    }

private:
    void keep(DatKind dat, const Entry& entry) {
        const Result<ByteView> bytes = world_.dats().file(dat).read(entry, buffer_);
        if (!bytes) return world_.problems().report(bytes.error());
        (dat == DatKind::portal ? cut_.portal : cut_.cell)
            .entries.push_back(
                {entry.id, static_cast<std::uint32_t>(bytes->size()), entry.date, entry.iteration, entry.pack_version});

        const Region* region = dat == DatKind::cell ? world_.region() : nullptr;
        const Result<References> references = references_of(dat, entry.id, *bytes, closure_, region);
        if (!references) return world_.problems().report(references.error());
        for (const Reference& reference : *references) want(reference);
    }

    const World& world_;
    Closure closure_;
    Cut& cut_;
    std::set<RecordId> wanted_;
    References pending_;
    Bytes buffer_;
};

/// A file without entries yet, that takes its iteration and its records' bytes from `source`.
NewDat copy_of(const DatFile& source, ProblemSink& problems) {
    const Result<std::optional<std::int32_t>> iteration = source.iteration();
    if (!iteration) problems.report(iteration.error());
    NewDat dat{source.kind(), std::max(iteration.value_or(std::nullopt).value_or(1), 1), "A cut made by datscope.\n"};
    dat.bytes_of = [source](const NewEntry& wanted, Bytes& buffer) -> Result<ByteView> {
        const Result<std::optional<Entry>> entry = source.find(wanted.id);
        if (!entry) return failure(entry.error());
        if (!*entry)
            return failure({Cause::missing_record, "the file changed during the cut", source.kind(), wanted.id});
        return source.read(**entry, buffer);
    };
    return dat;
}

}  // namespace

Result<Cut> plan_cut(const World& world, const CutRequest& request, const SurveyOptions& options) {
    const LandblockSet& selected = request.landblocks;
    Reach reach = find_reach(world, selected, options);

    Cut cut{{}, copy_of(world.dats().portal, world.problems()), copy_of(world.dats().cell, world.problems())};
    if (!request.neighbours) cut.lost = std::move(reach.crossing);

    Collector collector(world, request.closure, cut);
    for (const LandblockId block : request.neighbours ? reach.landblocks : selected) {
        if (const Result<void> kept = collector.keep_landblock(block); !kept) return failure(kept.error());
        if (!request.server_records || world.population() == nullptr) continue;
        for (const RecordId id : world.population()->records_named_in(block))
            collector.want({id, DatKind::portal, Role::server_record});
    }
    // No record names a mover.
    if (!selected.empty()) collector.want({player_setup_id, DatKind::portal, Role::static_model});
    for (const RecordId id : request.portal_records) collector.want({id, DatKind::portal, Role::static_model});
    if (const Result<void> kept = collector.keep_wanted(); !kept) return failure(kept.error());
    return cut;
}

}  // namespace datscope
