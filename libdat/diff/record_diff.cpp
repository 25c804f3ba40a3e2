#include "libdat/diff/record_diff.hpp"

#include <algorithm>

#include "datscope/dat/parallel.hpp"
#include "libdat/support/text.hpp"

namespace datscope {
namespace {

constexpr std::size_t records_per_piece = 1024;

/// One id of one file. A side that lacks it is null.
struct Listing {
    DatKind dat;
    BothSides<const Entry*> entry;
};

Result<std::vector<Entry>> directory_of(const DatFile& file) {
    return file.entries().map_error([&](Problem problem) {
        if (!file.path().empty()) problem.message += " (in " + to_utf8(file.path().parent_path()) + ")";
        return problem;
    });
}

void merge_directories(DatKind dat, const BothSides<std::vector<Entry>>& entries, std::vector<Listing>& listings) {
    auto a = entries.a.begin();
    auto b = entries.b.begin();
    while (a != entries.a.end() || b != entries.b.end()) {
        const bool in_a = a != entries.a.end() && (b == entries.b.end() || a->id <= b->id);
        const bool in_b = b != entries.b.end() && (a == entries.a.end() || b->id <= a->id);
        listings.push_back({dat, {in_a ? &*a++ : nullptr, in_b ? &*b++ : nullptr}});
    }
}

/// Nothing if the two are equal.
std::optional<RecordStatus> compare(const Listing& listing, BothSides<const DatPair&> dats,
                                    BothSides<ProblemSink&> problems, BothSides<Bytes>& buffers) {
    if (listing.entry.a == nullptr) return RecordStatus::added;
    if (listing.entry.b == nullptr) return RecordStatus::removed;
    const Result<ByteView> a = dats.a.file(listing.dat).read(*listing.entry.a, buffers.a);
    const Result<ByteView> b = dats.b.file(listing.dat).read(*listing.entry.b, buffers.b);
    if (!a) problems.a.report(a.error());
    if (!b) problems.b.report(b.error());
    if (!a || !b) return RecordStatus::unreadable;
    // Unlike that of std::ranges, this std::equal becomes one memcmp.
    if (std::equal(a->data(), a->data() + a->size(), b->data(), b->data() + b->size())) return std::nullopt;
    return RecordStatus::changed;
}

}  // namespace

std::string_view name_of(RecordStatus status) {
    switch (status) {
        case RecordStatus::added: return "added";
        case RecordStatus::removed: return "removed";
        case RecordStatus::changed: return "changed";
        case RecordStatus::unreadable: break;
    }
    return "unreadable";
}

Result<RecordDiff> diff_records(BothSides<const DatPair&> dats, BothSides<ProblemSink&> problems, unsigned jobs,
                                const RecordProgress& progress) {
    std::array<BothSides<std::vector<Entry>>, 2> directories;
    std::vector<Listing> listings;
    for (const DatKind dat : {DatKind::portal, DatKind::cell}) {
        Result<std::vector<Entry>> a = directory_of(dats.a.file(dat));
        Result<std::vector<Entry>> b = directory_of(dats.b.file(dat));
        if (!a || !b) return failure(a ? b.error() : a.error());
        auto& entries = directories[static_cast<std::size_t>(dat)] = {std::move(*a), std::move(*b)};
        merge_directories(dat, entries, listings);
    }

    RecordDiff diff;
    const std::size_t piece_count = (listings.size() + records_per_piece - 1) / records_per_piece;
    run_in_order(piece_count, jobs, [&](std::size_t piece) -> Delivery {
        const std::size_t end = std::min(listings.size(), (piece + 1) * records_per_piece);
        std::vector<RecordChange> found;
        BothSides<Bytes> buffers;
        for (std::size_t i = piece * records_per_piece; i < end; ++i) {
            const Listing& listing = listings[i];
            if (const std::optional<RecordStatus> status = compare(listing, dats, problems, buffers)) {
                const Entry* entry = listing.entry.a != nullptr ? listing.entry.a : listing.entry.b;
                found.push_back({entry->id, listing.dat, *status});
            }
        }
        return [&, end, found = std::move(found)] {
            diff.changes.insert(diff.changes.end(), found.begin(), found.end());
            if (progress) progress(end, listings.size());
        };
    });
    diff.equal = listings.size() - diff.changes.size();
    return diff;
}

}  // namespace datscope
