#include "tools/datfixture/cut_folder.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <map>

#include "libdat/container/mapped_file.hpp"
#include "libdat/support/text.hpp"
#include "tools/io/output.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_input.hpp"
#include "tools/json/json_input.hpp"

namespace datscope::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_manifest_size = std::size_t{16} << 20;

using CutFiles = std::map<std::string, WrittenDat>;

struct EarlierCut {
    CutFiles dats;
    bool is_walk = false;  ///< Then the text files beside the pair are its own too.
};

void check(const std::error_code& error, std::string_view action, const fs::path& path) {
    if (error) refuse(fmt::format("cannot {} {}: {}", action, to_utf8(path), error.message()));
}

void add_bytes(WrittenDat& file, ByteView bytes) {
    file.size += bytes.size();
    file.crc32 = static_cast<std::uint32_t>(crc32_z(file.crc32, bytes.data(), bytes.size()));
}

/// What the folder's manifest says.
EarlierCut earlier_cut(const fs::path& folder) {
    const fs::path manifest = folder / manifest_name;
    if (std::error_code ignored; !fs::exists(manifest, ignored)) return {};
    const auto read_cut = [](JsonValue root) {
        if (root["schema"].string() != manifest_schema) root.reject("another schema");
        EarlierCut cut;
        for (const JsonValue file : root["files"].items()) {
            cut.dats[std::string(file["name"].string())] = {static_cast<std::uint64_t>(file["size"].integer()),
                                                            file["crc32"].id()};
        }
        for (const JsonValue word : root["command"].items()) cut.is_walk = cut.is_walk || word.string() == "walk";
        return cut;
    };
    const Result<EarlierCut> cut =
        read_text_file(to_utf8(manifest), max_manifest_size).and_then([&](const std::string& text) {
            return read_json(text, read_cut);
        });
    if (!cut) {
        refuse(fmt::format("{} is not the manifest of a cut and will not be overwritten; choose another folder for -o",
                           to_utf8(manifest)));
    }
    return *cut;
}

bool is_untouched(const fs::path& path, const CutFiles& cut) {
    const auto listed = cut.find(to_utf8(path.filename()));
    MappedFile file;
    if (listed == cut.end() || !file.map(path) || file.bytes().size() != listed->second.size) return false;
    WrittenDat found;
    add_bytes(found, file.bytes());
    return found == listed->second;
}

[[noreturn]] void refuse_to_overwrite(const fs::path& path) {
    refuse(
        fmt::format("{} is not a cut as datfixture left it and will not be overwritten; choose another folder for -o",
                    to_utf8(path)));
}

void refuse_foreign_files(const fs::path& folder, const std::vector<std::string>& texts) {
    const EarlierCut cut = earlier_cut(folder);
    for (const std::string& name : texts) {
        std::error_code ignored;
        if (name != manifest_name && !cut.is_walk && fs::exists(folder / name, ignored))
            refuse_to_overwrite(folder / name);
    }
    std::error_code error;
    for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
        // Readers find the pair in any letter case, so another spelling is in the way too.
        const std::string name = lower_case(to_utf8(it->path().filename()));
        const bool is_dat = name == file_name_of(DatKind::portal) || name == file_name_of(DatKind::cell);
        if (is_dat && !is_untouched(it->path(), cut.dats)) refuse_to_overwrite(it->path());
    }
    check(error, "list", folder);
}

struct Move {
    fs::path from;
    fs::path to;
};

void move_all_or_none(const std::vector<Move>& moves) {
    for (std::size_t done = 0; done < moves.size(); ++done) {
        std::error_code error;
        fs::rename(moves[done].from, moves[done].to, error);
        for (std::size_t undo = error ? done : 0; undo-- > 0;) {
            std::error_code ignored;
            fs::rename(moves[undo].to, moves[undo].from, ignored);
        }
        check(error, "replace", moves[done].from.filename());
    }
}

}  // namespace

CutFolder::CutFolder(fs::path folder, const fs::path& source) : folder_(std::move(folder)) {
    std::error_code error;
    if (fs::equivalent(folder_, source, error)) {
        refuse(fmt::format("{} holds the DATs that are being cut; choose another folder for -o", to_utf8(folder_)));
    }
    refuse_foreign_files(folder_, texts_);
    const os::InterruptsHeld held;
    // Another run may be at work here, or may have been killed.
    for (int attempt = 1; unfinished_.empty(); ++attempt) {
        const fs::path path = folder_ / fmt::format("unfinished-cut-{}", attempt);
        if (fs::create_directory(path, error)) unfinished_ = path;
        check(error, "write in", folder_);
    }
    removals_.emplace_back(unfinished_);
}

CutFolder::~CutFolder() {
    std::error_code ignored;
    if (!unfinished_.empty()) fs::remove_all(unfinished_, ignored);
}

WrittenDat CutFolder::add(const NewDat& dat) {
    removals_.emplace_back(unfinished_ / file_name_of(dat.kind));
    Output out(unfinished_ / file_name_of(dat.kind));
    WrittenDat written;
    require(write_dat(dat, [&](ByteView piece) {
        add_bytes(written, piece);
        out.write({reinterpret_cast<const char*>(piece.data()), piece.size()});
        return Result<void>();
    }));
    out.commit();
    return written;
}

void CutFolder::add(std::string_view name, std::string_view text) {
    removals_.emplace_back(unfinished_ / name);
    write_file(unfinished_ / name, text);
    texts_.emplace_back(name);
}

void CutFolder::commit() {
    refuse_foreign_files(folder_, texts_);  // A large cut takes long enough for one to have appeared.
    std::vector<std::string> names = texts_;
    for (const DatKind dat : {DatKind::portal, DatKind::cell}) names.emplace_back(file_name_of(dat));

    // The DATs leave first and arrive last, so whatever DAT is in the folder is always one that its manifest lists.
    std::vector<Move> moves;
    for (auto name = names.rbegin(); name != names.rend(); ++name) {
        if (std::error_code ignored; fs::is_regular_file(folder_ / *name, ignored)) {
            moves.push_back({folder_ / *name, unfinished_ / ("earlier-" + *name)});
        }
    }
    for (const std::string& name : names) moves.push_back({unfinished_ / name, folder_ / name});
    const os::InterruptsHeld held;
    move_all_or_none(moves);
    std::error_code ignored;
    fs::remove_all(unfinished_, ignored);
    removals_.clear();
    unfinished_.clear();  // The name is free for another run.
}

}  // namespace datscope::tools
