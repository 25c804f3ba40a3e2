#include "libdat/container/header.hpp"

#include <fmt/core.h>

#include <cstring>

#include "libdat/container/layout.hpp"

namespace datscope {
namespace {

constexpr std::uint32_t least_block_size = 32;
constexpr std::uint32_t greatest_block_size = 1U << 20;

bool has_magic_at(ByteView file, std::size_t offset) {
    return file.size() >= offset + sizeof(layout::magic) &&
           std::memcmp(file.data() + offset, &layout::magic, sizeof(layout::magic)) == 0;
}

const char* what_it_is_instead(ByteView file) {
    if (file.size() >= 2 && file[0] == 'P' && file[1] == 'K') return "it is a zip archive; unpack it";
    if (file[0] == '<') return "it is a web page; download the file itself";
    return "it has no DAT header; copy or download it again";
}

/// Empty if the kind is right.
std::string wrong_kind(const layout::StoredHeader& header, DatKind wanted) {
    if (header.kind == layout::portal_kind && header.subset == layout::highres_subset) {
        return "it is client_highres.dat under another name";
    }
    if (header.kind == (wanted == DatKind::portal ? layout::portal_kind : layout::cell_kind)) return {};
    if (header.kind == layout::portal_kind) return "it is a portal file; are the two files' names swapped?";
    if (header.kind == layout::cell_kind) return "it is a cell file; are the two files' names swapped?";
    return fmt::format("it is a DAT of kind {}, not a {} file", header.kind, name_of(wanted));
}

}  // namespace

Result<DatHeader> read_header(ByteView file, DatKind wanted) {
    const auto refuse = [wanted](Cause cause, std::string why) { return failure({cause, std::move(why), wanted}); };

    if (file.empty()) return refuse(Cause::empty, "the file has 0 bytes; copy or download it again");
    if (!has_magic_at(file, layout::header_offset)) {
        if (!has_magic_at(file, layout::pre_tod_header_offset))
            return refuse(Cause::not_a_dat, what_it_is_instead(file));
        return refuse(Cause::pre_tod, "it is from before Throne of Destiny (June 2005); use later files");
    }
    if (file.size() < layout::header_end) {
        return refuse(Cause::truncated, "it ends inside its header; copy or download it again");
    }

    layout::StoredHeader stored{};
    std::memcpy(&stored, file.data() + layout::header_offset, sizeof(stored));
    if (file.size() < stored.file_size) {
        return refuse(Cause::truncated, fmt::format("it has {} of its {} bytes; copy or download it again", file.size(),
                                                    stored.file_size));
    }
    if (std::string why = wrong_kind(stored, wanted); !why.empty()) return refuse(Cause::wrong_kind, std::move(why));
    if (stored.block_size < least_block_size || stored.block_size > greatest_block_size) {
        return refuse(Cause::bad_header, fmt::format("its block size is {}; restore the file", stored.block_size));
    }
    if (stored.root != 0 && (stored.root < layout::header_end || stored.root >= file.size())) {
        return refuse(Cause::bad_header,
                      fmt::format("its directory is at 0x{:X}, outside the file; restore the file", stored.root));
    }
    return DatHeader{
        stored.block_size,      stored.file_size,        stored.kind, stored.subset,     stored.first_free_block,
        stored.last_free_block, stored.free_block_count, stored.root, stored.master_map, stored.engine_version,
        stored.game_version,    stored.minor_version};
}

}  // namespace datscope
