// The file is laid out front to back: header, records by id, directory from the leaves up, one free block.
#include "datscope/dat/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "libdat/container/layout.hpp"

namespace datscope {
namespace {

using layout::StoredEntry;
using layout::StoredNode;

constexpr std::uint32_t first_block_offset = 0x400;
constexpr std::size_t journal_offset = 0x100;
constexpr std::array<std::uint8_t, 4> empty_journal{0x00, 0x50, 0x4C, 0x00};
constexpr std::size_t piece_size = std::size_t{1} << 18;

template <class T>
ByteView bytes_of_value(const T& value) {
    return {reinterpret_cast<const std::uint8_t*>(&value), sizeof(T)};
}

layout::StoredHeader retail_header(DatKind kind) {
    const bool portal = kind == DatKind::portal;
    layout::StoredHeader header{};
    header.magic = layout::magic;
    header.block_size = portal ? 1024 : 256;
    header.kind = portal ? layout::portal_kind : layout::cell_kind;
    header.subset = portal ? 0 : 1;
    header.master_map = portal ? 0x25000000 : 0;
    header.engine_version = portal ? 110 : 22;
    header.minor_version = 6657;
    return header;
}

/// Hands out runs of consecutive blocks.
class BlockAllocator {
public:
    explicit BlockAllocator(std::uint32_t block_size) : block_size_(block_size) {}

    /// The offset of a chain that holds `size` bytes; 0 for none. Meaningless once `overflowed`.
    std::uint32_t take(std::uint64_t size) {
        const std::uint64_t start = size == 0 ? 0 : end_;
        const std::uint64_t payload = block_size_ - layout::link_size;
        end_ += (size + payload - 1) / payload * block_size_;
        return static_cast<std::uint32_t>(start);
    }
    std::uint64_t end() const { return end_; }
    /// A link's top bit is not part of the offset.
    bool overflowed() const { return end_ >= layout::free_block_bit; }

private:
    std::uint64_t block_size_;
    std::uint64_t end_ = first_block_offset;
};

/// The nodes of the B-tree in the order of their blocks, so with the root last. Gives the root's offset.
std::uint32_t build_directory(std::vector<StoredEntry> level, BlockAllocator& blocks, std::vector<StoredNode>& nodes) {
    std::vector<std::uint32_t> children;
    while (true) {
        const std::size_t node_count = level.size() / (layout::max_node_entries + 1) + 1;
        const std::size_t staying = level.size() - (node_count - 1);
        std::vector<StoredEntry> separators;
        std::vector<std::uint32_t> offsets;
        std::size_t next = 0;
        for (std::size_t i = 0; i < node_count; ++i) {
            const std::size_t count = staying / node_count + (i < staying % node_count ? 1 : 0);
            StoredNode& node = nodes.emplace_back();
            node.count = static_cast<std::uint32_t>(count);
            std::copy_n(level.data() + next, count, node.entries);
            if (!children.empty()) std::copy_n(children.data() + next, count + 1, node.branches);
            offsets.push_back(blocks.take(sizeof(StoredNode)));
            next += count;
            if (i + 1 < node_count) separators.push_back(level[next++]);
        }
        if (node_count == 1) return offsets.front();
        level = std::move(separators);
        children = std::move(offsets);
    }
}

/// Cuts bytes into linked blocks and passes them on in large pieces.
class BlockStream {
public:
    BlockStream(std::uint32_t block_size, const ByteSink& sink) : block_size_(block_size), sink_(sink) {}

    void header(const layout::StoredHeader& stored, std::string_view banner) {
        std::uint8_t* start = extend(first_block_offset);
        std::ranges::copy(banner, start);
        std::ranges::copy(empty_journal, start + journal_offset);
        std::memcpy(start + layout::header_offset, &stored, sizeof(stored));
    }

    Result<void> chain(ByteView bytes) {
        while (!bytes.empty()) {
            const std::size_t size = std::min<std::size_t>(bytes.size(), block_size_ - layout::link_size);
            block(size == bytes.size() ? 0 : offset_ + block_size_, bytes.first(size));
            bytes = bytes.subspan(size);
        }
        return pending_.size() >= piece_size ? flush() : Result<void>();
    }

    void block(std::uint32_t link, ByteView payload) {
        std::uint8_t* start = extend(block_size_);
        std::memcpy(start, &link, sizeof(link));
        std::ranges::copy(payload, start + layout::link_size);
    }

    Result<void> flush() {
        Result<void> written = sink_(pending_);
        pending_.clear();
        return written;
    }

private:
    std::uint8_t* extend(std::uint32_t size) {
        offset_ += size;
        pending_.resize(pending_.size() + size);
        return pending_.data() + pending_.size() - size;
    }

    std::uint32_t block_size_;
    const ByteSink& sink_;
    std::uint32_t offset_ = 0;
    Bytes pending_;
};

/// One run of patches, also for a single patch: DatReaderWriter and ACE read no other form.
std::array<std::int32_t, 3> iteration_record(std::int32_t iteration) {
    return {iteration, -iteration, 1};
}

/// The entries in ascending id, with that of the iteration record.
Result<std::vector<NewEntry>> checked_entries(const NewDat& dat) {
    if (dat.iteration < 1) return failure({Cause::bad_input, "the iteration must be at least 1", dat.kind});
    if (dat.banner.size() >= journal_offset) return failure({Cause::bad_input, "the banner is too long", dat.kind});
    std::vector<NewEntry> entries = dat.entries;
    entries.push_back({iteration_record_id, sizeof(iteration_record(1)), 0, dat.iteration, 1});
    std::ranges::sort(entries, {}, &NewEntry::id);
    if (const auto twice = std::ranges::adjacent_find(entries, {}, &NewEntry::id); twice != entries.end()) {
        return failure({Cause::bad_input, "the id would be in the directory twice", dat.kind, twice->id});
    }
    const NewEntry largest = std::ranges::max(entries, {}, &NewEntry::size);
    if (largest.size > DatFile::max_record_size) {
        return failure({Cause::bad_size, "the record is larger than 64 MiB", dat.kind, largest.id});
    }
    return entries;
}

Result<void> write_record(const NewDat& dat, const NewEntry& entry, Bytes& buffer, BlockStream& stream) {
    if (entry.id == iteration_record_id) return stream.chain(bytes_of_value(iteration_record(dat.iteration)));
    const Result<ByteView> bytes = dat.bytes_of(entry, buffer);
    if (!bytes) return failure(bytes.error());
    if (bytes->size() != entry.size) {
        return failure({Cause::bad_size, fmt::format("{} bytes were announced and {} given", entry.size, bytes->size()),
                        dat.kind, entry.id});
    }
    return stream.chain(*bytes);
}

}  // namespace

Result<void> write_dat(const NewDat& dat, const ByteSink& sink) {
    const Result<std::vector<NewEntry>> entries = checked_entries(dat);
    if (!entries) return failure(entries.error());

    layout::StoredHeader header = retail_header(dat.kind);
    BlockAllocator blocks(header.block_size);
    std::vector<StoredEntry> stored;
    stored.reserve(entries->size());
    for (const NewEntry& entry : *entries) {
        stored.push_back({0, entry.pack_version, entry.id.value(), blocks.take(entry.size), entry.size, entry.date,
                          entry.iteration});
    }
    std::vector<StoredNode> nodes;
    header.root = build_directory(std::move(stored), blocks, nodes);
    // Without a free block, DatReaderWriter cannot add to the file.
    header.first_free_block = header.last_free_block = blocks.take(1);
    header.free_block_count = 1;
    if (blocks.overflowed()) {
        return failure({Cause::over_limit, "the file would reach 2 GiB, which the format cannot address", dat.kind});
    }
    header.file_size = static_cast<std::uint32_t>(blocks.end());

    BlockStream stream(header.block_size, sink);
    stream.header(header, dat.banner);
    Bytes buffer;
    for (const NewEntry& entry : *entries) {
        if (Result<void> written = write_record(dat, entry, buffer, stream); !written) return written;
    }
    for (const StoredNode& node : nodes) {
        if (Result<void> written = stream.chain(bytes_of_value(node)); !written) return written;
    }
    stream.block(layout::free_block_bit, {});
    return stream.flush();
}

Result<Bytes> dat_bytes(const NewDat& dat) {
    Bytes file;
    const Result<void> written = write_dat(dat, [&](ByteView piece) {
        file.insert(file.end(), piece.begin(), piece.end());
        return Result<void>();
    });
    if (!written) return failure(written.error());
    return file;
}

Result<Bytes> dat_bytes(DatKind kind, const std::map<RecordId, Bytes>& records, std::int32_t iteration) {
    NewDat dat{kind, iteration};
    for (const auto& [id, bytes] : records) {
        const std::size_t size = std::min<std::size_t>(bytes.size(), UINT32_MAX);
        dat.entries.push_back({id, static_cast<std::uint32_t>(size)});
    }
    dat.bytes_of = [&](const NewEntry& entry, Bytes&) { return Result<ByteView>(records.at(entry.id)); };
    return dat_bytes(dat);
}

}  // namespace datscope
