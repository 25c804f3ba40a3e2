#include "datscope/dat/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "datscope/dat/parallel.hpp"
#include "libdat/check/cell_check.hpp"
#include "libdat/check/portal_check.hpp"
#include "libdat/check/record_checker.hpp"
#include "libdat/references/retail_gaps.hpp"

namespace datscope {
namespace {

// The work is cut into pieces of about a millisecond.
constexpr std::size_t portal_entries_per_piece = 256;
constexpr std::uint32_t cell_bytes_per_piece = 256 << 10;

void append(std::vector<LandblockId>& landblocks, const std::vector<LandblockId>& later) {
    landblocks.insert(landblocks.end(), later.begin(), later.end());
}

bool has_every_scene(const Region& region, const IdSet& ids) {
    return std::ranges::all_of(region.scene_types, [&](const SceneType& type) {
        return std::ranges::all_of(type.scenes, [&](RecordId scene) { return !scene || ids.contains(scene); });
    });
}

void note_stale_size(const DatFile& file, ProblemList& problems) {
    if (file.bytes().size() == file.header().file_size) return;
    problems.add(
        {Cause::stale_file_size,
         fmt::format("it has {} bytes and its header says {}, as some editors leave it; the client never looks at that",
                     file.bytes().size(), file.header().file_size),
         file.kind(), std::nullopt, Severity::note});
}

void note_missing_landblocks(CheckReport& report) {
    for (const LandblockRectangle& gap : as_rectangles(report.missing_landblocks())) {
        std::string message = gap.size() == 1
                                  ? fmt::format("landblock {} is absent", to_string(gap))
                                  : fmt::format("the {} landblocks of {} are absent", gap.size(), to_string(gap));
        report.problems.add(
            {Cause::missing_record, std::move(message), DatKind::cell, gap.first.terrain_record(), Severity::note});
    }
}

}  // namespace

void CheckTally::add(CheckTally&& later) {
    problems.add(std::move(later.problems));
    census.add(later.census);
    append(present_landblocks, later.present_landblocks);
    append(incomplete_landblocks, later.incomplete_landblocks);
    append(damaged_landblocks, later.damaged_landblocks);
}

Soundness CheckReport::verdict() const {
    for (const auto& [kind, group] : problems.groups()) {
        if (kind.severity != Severity::note && !is_gap(kind.severity, kind.cause)) return Soundness::damaged;
    }
    return has_every_landblock() && !problems.has_faults() ? Soundness::sound : Soundness::partial;
}

std::vector<LandblockId> CheckReport::missing_landblocks() const {
    std::vector<LandblockId> missing;
    auto next_present = present_landblocks.begin();
    for (int x = 0; x < LandblockId::per_side; ++x) {
        for (int y = 0; y < LandblockId::per_side; ++y) {
            const LandblockId block = *LandblockId::at(x, y);
            if (next_present != present_landblocks.end() && *next_present == block) {
                ++next_present;
            } else {
                missing.push_back(block);
            }
        }
    }
    return missing;
}

Result<CheckReport> check_pair(const DatPair& dats, unsigned jobs,
                               const std::function<void(std::size_t done, std::size_t total)>& progress) {
    const Result<std::vector<Entry>> portal_entries = dats.portal.entries();
    if (!portal_entries) return failure(portal_entries.error());
    const IdSet portal_ids(*portal_entries);
    const bool as_retail = looks_like_retail(dats);
    const std::size_t portal_pieces =
        (portal_entries->size() + portal_entries_per_piece - 1) / portal_entries_per_piece;

    // Equal ranges of ids, so that each piece reads its own part of the directory. A power of two keeps landblocks
    // whole.
    const std::size_t cell_pieces =
        std::bit_ceil(std::min<std::size_t>(dats.cell.bytes().size(), UINT32_MAX) / cell_bytes_per_piece);
    const std::uint64_t cell_ids_per_piece = (std::uint64_t{1} << 32) / cell_pieces;

    CheckReport report;
    std::size_t pieces_done = 0;
    const auto take = [&](CheckTally&& piece) {
        report.add(std::move(piece));
        if (progress) progress(++pieces_done, portal_pieces + cell_pieces);
    };

    PortalFacts facts;
    run_in_order(portal_pieces, jobs, [&](std::size_t piece) -> Delivery {
        const auto rest = std::span(*portal_entries).subspan(piece * portal_entries_per_piece);
        PortalFacts found;
        CheckTally tally = check_portal_records(
            dats.portal, rest.first(std::min(rest.size(), portal_entries_per_piece)), portal_ids, found, as_retail);
        return [&, tally = std::move(tally), found = std::move(found)]() mutable {
            facts.add(std::move(found));
            take(std::move(tally));
        };
    });
    // Then no choice of Scene can dangle, and five million choices need not be worked out.
    if (facts.region && has_every_scene(*facts.region, portal_ids)) facts.region.reset();

    std::optional<Problem> refusal;
    run_in_order(cell_pieces, jobs, [&](std::size_t piece) -> Delivery {
        const auto first = static_cast<std::uint32_t>(piece * cell_ids_per_piece);
        const auto last = static_cast<std::uint32_t>(first + cell_ids_per_piece - 1);
        const auto entries = dats.cell.entries(RecordId(first), RecordId(last));
        if (!entries) return [&, problem = entries.error()] { refusal = refusal.value_or(problem); };
        return [&, tally = check_cell_records(dats.cell, *entries, portal_ids, facts, as_retail)]() mutable {
            take(std::move(tally));
        };
    });
    if (refusal) return failure(*refusal);

    report.portal_iteration = dats.portal.iteration().value_or(std::nullopt);
    report.cell_iteration = dats.cell.iteration().value_or(std::nullopt);
    for (const DatFile* file : {&dats.portal, &dats.cell}) note_stale_size(*file, report.problems);
    note_missing_landblocks(report);
    return report;
}

std::string_view name_of(Soundness verdict) {
    switch (verdict) {
        case Soundness::sound: return "sound";
        case Soundness::partial: return "partial";
        case Soundness::damaged: break;
    }
    return "damaged";
}

}  // namespace datscope
