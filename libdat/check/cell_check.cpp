#include "libdat/check/cell_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libdat/check/record_checker.hpp"

namespace datscope {
namespace {

/// The entries of one landblock.
class LandblockDirectory {
public:
    static constexpr std::size_t absent = SIZE_MAX;

    LandblockDirectory() = default;
    explicit LandblockDirectory(std::span<const Entry> all) : entries(all), first_id_(all.front().id.value()) {
        while (without_gap_ < all.size() && all[without_gap_].id.value() == first_id_ + without_gap_) ++without_gap_;
    }

    std::size_t position_of(RecordId id) const {
        // EnvCells come first, and are nearly always numbered without gaps.
        const std::uint32_t from_first = id.value() - first_id_;
        return from_first < without_gap_ ? from_first : search(id);
    }

    bool contains(RecordId id) const { return position_of(id) != absent; }

    /// True only if it has them all, and nearly always then.
    bool surely_contains(std::span<const CellId> cells) const {
        return std::ranges::all_of(cells, [this](CellId cell) { return cell.value() - first_id_ < without_gap_; });
    }

    /// How many EnvCells have a position in the landblock's numbering below `limit`.
    std::uint32_t rooms_below(std::uint32_t limit) const {
        return static_cast<std::uint32_t>(std::ranges::count_if(entries, [limit](const Entry& entry) {
            const CellId cell(entry.id.value());
            return cell.is_indoor() && static_cast<std::uint32_t>(cell.low_word() - CellId::first_room) < limit;
        }));
    }

    std::span<const Entry> entries;

private:
    std::size_t search(RecordId id) const {
        const auto found = std::ranges::lower_bound(entries.begin() + without_gap_, entries.end(), id, {}, &Entry::id);
        return found != entries.end() && found->id == id ? static_cast<std::size_t>(found - entries.begin()) : absent;
    }

    std::uint32_t first_id_ = 0;
    std::uint32_t without_gap_ = 0;  ///< How many entries from the first have consecutive ids.
};

class CellChecker : public RecordChecker {
public:
    CellChecker(const DatFile& cell, const IdSet& portal_ids, const PortalFacts& facts, bool looks_like_retail)
        : RecordChecker(cell, looks_like_retail), portal_ids_(portal_ids), facts_(facts) {}

    void check_landblock(std::span<const Entry> entries) {
        directory_ = LandblockDirectory(entries);
        portals_.clear();
        portal_ranges_.assign(entries.size(), std::nullopt);
        count(Figure::cell_entries, entries.size());
        for (std::size_t position = 0; position < entries.size(); ++position) {
            switch (type_of(DatKind::cell, entries[position].id)) {
                case RecordType::envcell: check_room(position); break;
                case RecordType::landblockinfo: check_info(entries[position]); break;
                case RecordType::landblock: check_terrain(entries[position]); break;
                default: verify(entries[position]);
            }
        }
        for (std::size_t position = 0; position < entries.size(); ++position) check_ways_back(position);
    }

private:
    void check_named_records(RecordId record) {
        check_references(record, references_, [this](const Reference& named) {
            return named.dat == DatKind::cell ? directory_.contains(named.id) : portal_ids_.contains(named.id);
        });
        references_.clear();
    }

    /// An id that is neither a GfxObj's nor a Setup's is no reference, yet its object is lost.
    template <class Placed>
    void check_model_ids(RecordId record, const std::vector<Placed>& objects) {
        const auto lost =
            std::ranges::find_if(objects, [](RecordId id) { return id && !model_record(id); }, &Placed::model);
        if (lost == objects.end()) return;
        report(record, Severity::note, Cause::missing_record,
               fmt::format("its model {} is neither a GfxObj nor a Setup, so no object is made of it",
                           to_string(lost->model)));
    }

    void check_terrain(const Entry& entry) {
        const LandblockId block = LandblockId::of(entry.id);
        count(Figure::landblocks);
        if (block.on_map()) tally.present_landblocks.push_back(block);
        if (!read(entry, terrain_)) return;

        add_references(terrain_, facts_.region ? &*facts_.region : nullptr, references_);
        check_named_records(entry.id);
        if (terrain_.has_info) {
            count(Figure::landblocks_with_info);
        } else if (directory_.contains(block.info_record())) {
            report(block.info_record(), Severity::note, Cause::unused_record,
                   "its LandBlock says that it has no info record, so the client makes none of its objects");
        }
    }

    void check_info(const Entry& entry) {
        count(Figure::landblock_infos);
        if (!read(entry, info_)) return;

        // The count is compared as a number: as references, a wild one would cost 65,000 look-ups.
        check_room_count(entry.id, std::exchange(info_.cell_count, 0));
        add_references(info_, Closure::physics, references_);
        check_named_records(entry.id);
        check_model_ids(entry.id, info_.static_objects);
        check_model_ids(entry.id, info_.buildings);

        // The published figure leaves out empty tables.
        if (info_.restrictions && !info_.restrictions->empty()) count(Figure::infos_with_restrictions);
        count(Figure::buildings, info_.buildings.size());
        for (const Building& building : info_.buildings) count(Figure::building_portals, building.portals.size());
        for (const PlacedModel& object : info_.static_objects) {
            const RecordType type = type_of(DatKind::portal, model_record(object.model));
            if (type == RecordType::gfxobj) count(Figure::gfxobj_statics);
            if (type == RecordType::setup) count(Figure::setup_statics);
        }
    }

    void check_room_count(RecordId info, std::uint32_t counted) {
        if (const std::uint32_t there = directory_.rooms_below(counted); there < counted) {
            std::uint32_t first_absent = LandblockId::of(info).record(CellId::first_room).value();
            while (CellId(first_absent).is_indoor() && directory_.contains(RecordId(first_absent))) ++first_absent;
            report(info, Severity::warning, Cause::missing_record,
                   fmt::format("{} lacks {} of the {} EnvCells that it counts, first {}", file_name_of(DatKind::cell),
                               counted - there, counted, to_string(RecordId(first_absent))));
        }
        if (const std::uint32_t stored = directory_.rooms_below(UINT32_MAX); counted < stored) {
            count(Figure::infos_with_uncounted_cells);
            report(info, Severity::note, Cause::uncounted_cells,
                   fmt::format("it counts {} of its landblock's {} EnvCells", counted, stored));
        }
    }

    void check_room(std::size_t position) {
        const Entry& entry = directory_.entries[position];
        count(Figure::envcells);
        if (!read(entry, room_)) return;

        // Visible lists are most of the file's references, and only an absent cell makes one worth a look.
        if (directory_.surely_contains(room_.visible_cells)) room_.visible_cells.clear();
        add_references(room_, Closure::physics, references_);
        check_named_records(entry.id);
        check_model_ids(entry.id, room_.static_objects);
        check_room_shape();

        count(Figure::envcell_statics, room_.static_objects.size());
        count(Figure::envcell_portals, room_.portals.size());
        portal_ranges_[position] = {portals_.size(), room_.portals.size()};
        portals_.insert(portals_.end(), room_.portals.begin(), room_.portals.end());
    }

    void check_room_shape() {
        const auto environment = facts_.environments.find(room_.environment.value());
        if (environment == facts_.environments.end()) return;
        const auto shape = environment->second.find(room_.cell_struct);
        if (shape == environment->second.end()) {
            report(room_.id, Severity::error, Cause::missing_cell_struct,
                   fmt::format("Environment {} has no CellStruct {}", to_string(room_.environment), room_.cell_struct));
            return;
        }
        for (const CellPortal& portal : room_.portals) {
            if (std::ranges::binary_search(shape->second, portal.polygon)) continue;
            report(room_.id, Severity::note, Cause::missing_polygon,
                   fmt::format("a portal names polygon {}, which CellStruct {} of {} lacks, so the room is left out",
                               portal.polygon, room_.cell_struct, to_string(room_.environment)));
            return;
        }
    }

    /// Nothing if that entry is not an EnvCell that could be read.
    std::optional<std::span<const CellPortal>> portals_at(std::size_t position) const {
        if (position == LandblockDirectory::absent || !portal_ranges_[position]) return std::nullopt;
        return std::span(portals_).subspan(portal_ranges_[position]->first, portal_ranges_[position]->second);
    }

    void check_ways_back(std::size_t position) {
        const RecordId room = directory_.entries[position].id;
        const auto portals = portals_at(position).value_or(std::span<const CellPortal>());
        for (std::size_t index = 0; index < portals.size(); ++index) {
            const CellPortal& portal = portals[index];
            if (portal.is_dead_end()) {
                report(room, Severity::note, Cause::dead_end_portal,
                       fmt::format("portal {} is no exit and names no room; a player who passes it is lost", index));
            }
            if (portal.is_exit() || portal.is_dead_end()) continue;
            count(Figure::portals_between_envcells);
            const auto others = portals_at(directory_.position_of(portal.other_cell.record()));
            if (!others) continue;

            const auto back = static_cast<std::size_t>(portal.other_portal);
            const bool in_range = back < others->size();
            if (in_range && !(*others)[back].is_exit() && (*others)[back].other_cell.record() == room) continue;
            count(in_range ? Figure::portals_that_lead_elsewhere : Figure::portals_with_index_out_of_range);
            report(room, Severity::note, Cause::one_way_portal,
                   fmt::format("portal {} leads to {}, {} portal {}{}", index, to_string(portal.other_cell),
                               in_range ? "whose" : "which has no", portal.other_portal,
                               in_range ? " does not lead back" : ""));
        }
    }

    const IdSet& portal_ids_;
    const PortalFacts& facts_;

    // Of the landblock in hand.
    LandblockDirectory directory_;
    std::vector<CellPortal> portals_;
    std::vector<std::optional<std::pair<std::size_t, std::size_t>>> portal_ranges_;  ///< Start and length, by entry.

    // Kept from record to record for their storage.
    LandBlock terrain_;
    LandBlockInfo info_;
    EnvCell room_;
    References references_;
};

}  // namespace

CheckTally check_cell_records(const DatFile& cell, std::span<const Entry> entries, const IdSet& portal_ids,
                              const PortalFacts& facts, bool looks_like_retail) {
    CellChecker checker(cell, portal_ids, facts, looks_like_retail);
    for (auto first = entries.begin(); first != entries.end();) {
        const RecordId last_id = LandblockId::of(first->id).terrain_record();
        const auto last = std::ranges::upper_bound(first, entries.end(), last_id, {}, &Entry::id);
        checker.check_landblock({first, last});
        first = last;
    }
    return std::move(checker.tally);
}

}  // namespace datscope
