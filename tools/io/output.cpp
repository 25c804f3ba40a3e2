#include "tools/io/output.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <new>
#include <optional>
#include <system_error>

#include "datscope/dat/dat_file.hpp"
#include "libdat/support/text.hpp"
#include "tools/io/files.hpp"
#include "tools/io/indenter.hpp"
#include "tools/io/last_resorts.hpp"
#include "tools/io/process.hpp"
#include "tools/io/refusal.hpp"

namespace datscope::tools {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view extension) {
    return lower_case(to_utf8(path.extension())) == extension;
}

bool is_a_dat(const fs::path& path) {
    return has_extension(path, ".dat") || DatFile::open(path, DatKind::portal) || DatFile::open(path, DatKind::cell);
}

}  // namespace

void refuse_foreign_format(const fs::path& path) {
    constexpr std::array foreign{".png",  ".jpg", ".jpeg", ".gif",   ".bmp",  ".webp", ".svg", ".pdf", ".obj",  ".stl",
                                 ".ply",  ".fbx", ".dae",  ".blend", ".gltf", ".csv",  ".tsv", ".xls", ".xlsx", ".xml",
                                 ".yaml", ".yml", ".gz",   ".tgz",   ".bz2",  ".xz",   ".zip", ".7z"};
    const fs::path inner = has_extension(path, ".zst") ? path.stem() : path;
    const std::string ending = lower_case(to_utf8(inner.extension()));
    if (std::ranges::find(foreign, ending) == foreign.end()) return;
    refuse(
        fmt::format("{}: datscope writes no {} files; it writes text, JSON (.json, .jsonl) and scenes (.html, .glb), "
                    "and .zst compresses any of them",
                    to_utf8(path), ending));
}

struct Output::State {
    std::string name = "standard output";
    std::FILE* stream = stdout;
    fs::path destination;
    fs::path unfinished;  ///< Empty when writing straight to a stream or a device.
    std::optional<os::Unfinished> removal;
    std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> compressor{nullptr, ZSTD_freeCCtx};
    std::string compressed;
    std::optional<JsonIndenter> indenter;

    ~State() {
        if (stream != nullptr && stream != stdout) std::fclose(stream);
        if (unfinished.empty()) return;
        std::error_code ignored;
        fs::remove(unfinished, ignored);
    }

    [[noreturn]] void fail(int error) const {
        if (stream == stdout && os::is_closed_pipe(error)) throw ClosedPipe();
        refuse(fmt::format("cannot write {}: {}; {}", name, std::generic_category().message(error),
                           error == ENOSPC ? "free some space, or write elsewhere" : "check the name and its folder"));
    }

    void open(const fs::path& path) {
        name = to_utf8(path);
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (fs::is_directory(status)) refuse(fmt::format("{} is a folder; give -o the name of a file", name));
        if (const std::optional<std::FILE*> inherited = os::inherited_stream(path)) {
            stream = *inherited;
        } else if (fs::exists(status) && !fs::is_regular_file(status)) {
            stream = os::open_to_write(path);
        } else {
            // Through a link, the file that it leads to is replaced or made.
            destination = path;
            constexpr int most_links = 40;
            for (int links = 0; links < most_links && fs::is_symlink(destination, error); ++links)
                destination = destination.parent_path() / fs::read_symlink(destination);
            if (fs::exists(status) && is_a_dat(destination)) {
                refuse(fmt::format("{} is a DAT file, which is never written to; choose another name", name));
            }
            if (fs::exists(status) && !os::is_writable(destination)) {
                refuse(fmt::format("{} is read-only; make it writable, or choose another name", name));
            }
            open_beside_destination();
        }
        if (stream == nullptr) fail(errno);
        if (has_extension(path, ".zst")) {
            compressor.reset(ZSTD_createCCtx());
            if (!compressor) throw std::bad_alloc();
            compressed.resize(ZSTD_CStreamOutSize());
        }
    }

    /// Another run may be writing the same output, or may have been killed.
    void open_beside_destination() {
        const os::InterruptsHeld held;
        for (int attempt = 1; unfinished.empty(); ++attempt) {
            const fs::path candidate = fs::path(destination) += fmt::format(".part{}", attempt);
            stream = os::create_new(candidate, destination);
            if (stream == nullptr && errno != EEXIST) fail(errno);
            if (stream != nullptr) unfinished = candidate;
        }
        removal.emplace(unfinished);
    }

    void put(std::string_view bytes) const {
        if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size()) fail(errno);
    }

    void compress(std::string_view bytes, ZSTD_EndDirective until) {
        ZSTD_inBuffer from{bytes.data(), bytes.size(), 0};
        for (bool done = false; !done;) {
            ZSTD_outBuffer to{compressed.data(), compressed.size(), 0};
            const std::size_t pending = ZSTD_compressStream2(compressor.get(), &to, &from, until);
            if (ZSTD_isError(pending) != 0)
                refuse(fmt::format("cannot compress {}: {}", name, ZSTD_getErrorName(pending)));
            put({compressed.data(), to.pos});
            done = until == ZSTD_e_continue ? from.pos == from.size : pending == 0;
        }
    }
};

Output::Output() : state_(std::make_unique<State>()) {
    if (os::is_terminal(stdout)) state_->indenter.emplace(true);
}

Output::Output(const fs::path& path) : state_(std::make_unique<State>()) {
    state_->open(path);
}

Output::~Output() = default;

void Output::write(std::string_view bytes) {
    if (state_->compressor) {
        state_->compress(bytes, ZSTD_e_continue);
    } else {
        state_->put(bytes);
    }
}

void Output::write_json(std::string_view text) {
    if (state_->indenter) {
        write(state_->indenter->indent(text));
    } else {
        write(text);
    }
}

void Output::flush() {
    if (std::fflush(state_->stream) != 0) state_->fail(errno);
}

void Output::commit() {
    State& file = *state_;
    if (file.compressor) file.compress({}, ZSTD_e_end);
    flush();
    if (file.unfinished.empty()) return;
    if (std::fclose(std::exchange(file.stream, nullptr)) != 0) file.fail(errno);
    const os::InterruptsHeld held;  // The name is free for another run as soon as it is left.
    std::error_code error;
    fs::rename(file.unfinished, file.destination, error);
    if (error) refuse(fmt::format("cannot replace {}: {}; is it open in another program?", file.name, error.message()));
    file.unfinished.clear();
    file.removal.reset();
}

void write_file(const fs::path& path, std::string_view bytes) {
    Output file(path);
    file.write(bytes);
    file.commit();
}

void make_folder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) refuse(fmt::format("cannot make the folder {}: {}; choose another", to_utf8(path), error.message()));
}

}  // namespace datscope::tools
