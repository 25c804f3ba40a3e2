#include "datscope/dat/dat_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <atomic>

#include "libdat/container/directory.hpp"
#include "libdat/container/header.hpp"
#include "libdat/container/mapped_file.hpp"
#include "libdat/records/reader.hpp"
#include "libdat/support/text.hpp"

namespace datscope {
namespace {

/// `stored` is the inflated size and then a zlib stream.
Result<void> inflate_record(ByteView stored, Bytes& inflated) {
    std::uint32_t declared = 0;
    if (stored.size() < sizeof(declared)) return failure(Cause::bad_compression, "it is too short to state its size");
    std::memcpy(&declared, stored.data(), sizeof(declared));
    if (declared > DatFile::max_record_size) {
        return failure(Cause::bad_size, fmt::format("it inflates to {} bytes, and the limit is 64 MiB", declared));
    }
    const ByteView stream = stored.subspan(sizeof(declared));
    // Deflate cannot pack more than 1032 bytes into one, so a greater claim needs no buffer to be refuted.
    const bool possible = declared / 1032 <= stream.size();
    inflated.resize(possible ? std::size_t{declared} + 1 : 0);
    auto size = static_cast<uLongf>(inflated.size());
    if (!possible || uncompress(inflated.data(), &size, stream.data(), static_cast<uLong>(stream.size())) != Z_OK ||
        size != declared) {
        return failure(Cause::bad_compression,
                       fmt::format("its zlib stream is damaged, or does not give the {} bytes declared", declared));
    }
    inflated.pop_back();
    return {};
}

}  // namespace

struct DatFile::State {
    DatKind kind = DatKind::portal;
    std::filesystem::path path;
    MappedFile mapped;
    Bytes owned;
    DatHeader header;
    Blocks blocks;
    /// On a cache line of its own, since every thread writes it and reads the rest.
    alignas(64) mutable std::atomic<std::uint64_t> nodes_read = 0;

    tl::unexpected<Problem> damaged(const Entry& entry, Cause cause, std::string why) const {
        return failure({cause, std::move(why), kind, entry.id});
    }

    bool size_is_sound(const Entry& entry) const {
        return entry.size <= blocks.file.size() && entry.size <= max_record_size;
    }

    tl::unexpected<Problem> bad_size(const Entry& entry) const {
        return damaged(entry, Cause::bad_size,
                       fmt::format("it claims {} bytes, more than the file holds or the limit of 64 MiB", entry.size));
    }
};

DatFile::DatFile(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Result<DatFile> DatFile::with_header(std::shared_ptr<State> state) {
    const ByteView bytes = state->path.empty() ? ByteView(state->owned) : state->mapped.bytes();
    const Result<DatHeader> header = read_header(bytes, state->kind);
    if (!header) return failure(header.error());
    state->header = *header;
    state->blocks = {bytes, header->block_size};
    return DatFile(std::move(state));
}

Result<DatFile> DatFile::open(const std::filesystem::path& path, DatKind kind) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error) && error != std::errc::permission_denied) {
        return failure({Cause::not_found, fmt::format("there is no file {}", to_utf8(path)), kind});
    }
    auto state = std::make_shared<State>();
    state->kind = kind;
    state->path = path;
    if (const Result<void> mapped = state->mapped.map(path); !mapped) {
        return failure({mapped.error().cause, mapped.error().message, kind});
    }
    return with_header(std::move(state));
}

Result<DatFile> DatFile::from_bytes(Bytes bytes, DatKind kind) {
    auto state = std::make_shared<State>();
    state->kind = kind;
    state->owned = std::move(bytes);
    return with_header(std::move(state));
}

DatKind DatFile::kind() const {
    return state_->kind;
}

const DatHeader& DatFile::header() const {
    return state_->header;
}

ByteView DatFile::bytes() const {
    return state_->blocks.file;
}

const std::filesystem::path& DatFile::path() const {
    return state_->path;
}

std::uint64_t DatFile::directory_nodes_read() const {
    return state_->nodes_read.load(std::memory_order_relaxed);
}

Result<void> DatFile::for_each_entry(RecordId first, RecordId last,
                                     const std::function<void(const Entry&)>& visit) const {
    std::uint64_t nodes_read = 0;
    Result<void> walked = walk_directory(state_->blocks, state_->header.root, first, last, visit, nodes_read);
    state_->nodes_read.fetch_add(nodes_read, std::memory_order_relaxed);
    if (!walked) walked.error().dat = kind();
    return walked;
}

Result<std::optional<Entry>> DatFile::find(RecordId id) const {
    std::optional<Entry> found;
    const Result<void> walked = for_each_entry(id, id, [&found](const Entry& entry) { found = entry; });
    if (!walked) return failure(walked.error());
    return found;
}

Result<std::vector<Entry>> DatFile::entries(RecordId first, RecordId last) const {
    std::vector<Entry> found;
    const Result<void> walked = for_each_entry(first, last, [&found](const Entry& entry) { found.push_back(entry); });
    if (!walked) return failure(walked.error());
    return found;
}

Result<ByteView> DatFile::read(const Entry& entry, Bytes& buffer) const {
    const State& file = *state_;
    if (!file.size_is_sound(entry)) return file.bad_size(entry);
    if (entry.size == 0 && !entry.compressed) return ByteView();

    // A record within one block is used where it lies.
    const bool in_place = entry.size <= file.blocks.payload_size() && !entry.compressed;
    Bytes packed;
    Bytes& stored = entry.compressed ? packed : buffer;
    if (!in_place) stored.resize(entry.size);
    const ChainFault fault = file.blocks.follow(entry.first_block, entry.size, in_place ? nullptr : stored.data());
    if (fault != ChainFault::none) return file.damaged(entry, Cause::bad_chain, describe(fault));
    if (in_place) return file.blocks.file.subspan(entry.first_block + layout::link_size, entry.size);

    if (entry.compressed) {
        const Result<void> inflated = inflate_record(packed, buffer);
        if (!inflated) return file.damaged(entry, inflated.error().cause, inflated.error().message);
    }
    return ByteView(buffer);
}

Result<void> DatFile::verify(const Entry& entry) const {
    if (entry.compressed) {
        Bytes buffer;
        const Result<ByteView> bytes = read(entry, buffer);
        if (!bytes) return failure(bytes.error());
        return {};
    }
    if (!state_->size_is_sound(entry)) return state_->bad_size(entry);
    const ChainFault fault = state_->blocks.follow(entry.first_block, entry.size, nullptr);
    if (fault != ChainFault::none) return state_->damaged(entry, Cause::bad_chain, describe(fault));
    return {};
}

Result<std::optional<std::int32_t>> DatFile::iteration() const {
    const Result<std::optional<Entry>> entry = find(iteration_record_id);
    if (!entry) return failure(entry.error());
    if (!*entry) return std::nullopt;
    Bytes buffer;
    const Result<ByteView> bytes = read(**entry, buffer);
    if (!bytes) return failure(bytes.error());

    Reader in(*bytes);
    const std::int32_t total = in.i32("number of patches");
    for (std::int64_t covered = 0; covered < total && !in.failed();) {
        // A negative item is the length of a run, and its start follows.
        const std::int64_t item = in.i32("patch number");
        if (item < 0) in.skip(4, "start of a run of patches");
        covered += item < 0 ? -item : 1;
    }
    if (in.failed()) return in.error(kind(), iteration_record_id);
    return total;
}

}  // namespace datscope
