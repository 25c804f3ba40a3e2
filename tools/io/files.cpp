#include "tools/io/files.hpp"

#include <fcntl.h>

#include <cerrno>
#include <system_error>

#include "libdat/support/text.hpp"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace datscope::os {

namespace fs = std::filesystem;

#ifdef _WIN32

namespace {

/// Not _wfopen: a file that it holds cannot be removed on an interrupt.
std::FILE* open_shared(const fs::path& path, DWORD access, DWORD disposition) {
    HANDLE file = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        const DWORD error = GetLastError();
        errno = error == ERROR_FILE_EXISTS
                    ? EEXIST
                    : std::system_category().default_error_condition(static_cast<int>(error)).value();
        return nullptr;
    }
    return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), 0), access == GENERIC_READ ? "rb" : "wb");
}

std::uint64_t identity_of(const fs::path& /*path*/) {
    return 0;
}

}  // namespace

std::FILE* open_to_read(const fs::path& path) {
    return open_shared(path, GENERIC_READ, OPEN_EXISTING);
}

std::FILE* open_to_write(const fs::path& path) {
    return open_shared(path, GENERIC_WRITE, CREATE_ALWAYS);
}

std::FILE* create_new(const fs::path& path, const fs::path& /*like*/) {
    return open_shared(path, GENERIC_WRITE, CREATE_NEW);
}

bool is_writable(const fs::path& path) {
    return (GetFileAttributesW(path.c_str()) & FILE_ATTRIBUTE_READONLY) == 0;
}

std::optional<std::FILE*> inherited_stream(const fs::path& /*path*/) {
    return std::nullopt;
}

Result<std::size_t> read_some(std::FILE* stream, std::span<char> buffer) {
    const int got = _read(_fileno(stream), buffer.data(), static_cast<unsigned>(buffer.size()));
    if (got < 0) return failure(Cause::io_error, std::generic_category().message(errno));
    return static_cast<std::size_t>(got);
}

#else

namespace {

std::uint64_t identity_of(const fs::path& path) {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

std::FILE* open_to_read(const fs::path& path) {
    return std::fopen(path.c_str(), "rb");
}

std::FILE* open_to_write(const fs::path& path) {
    return std::fopen(path.c_str(), "wb");
}

std::FILE* create_new(const fs::path& path, const fs::path& like) {
    struct stat old{};
    const bool replaces = stat(like.c_str(), &old) == 0;
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    if (file < 0) return nullptr;
    if (replaces) {
        // What the old group could do is given to no other.
        const bool same_group = fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, geteuid(), old.st_gid) == 0;
        fchmod(file, old.st_mode & (same_group ? 0777 : 0707));
    }
    return fdopen(file, "wb");
}

bool is_writable(const fs::path& path) {
    struct stat status{};
    return access(path.c_str(), W_OK) == 0 && stat(path.c_str(), &status) == 0 && (status.st_mode & 0222) != 0;
}

std::optional<std::FILE*> inherited_stream(const fs::path& path) {
    constexpr int most_links = 8;
    std::error_code error;
    fs::path name = fs::absolute(path, error);
    for (int link = 0; link < most_links && !name.empty(); ++link) {
        const std::optional<std::uint32_t> number = parse_decimal(name.filename().native());
        if (number && fs::equivalent(name.parent_path(), "/dev/fd", error)) {
            return *number == STDOUT_FILENO ? stdout : fdopen(dup(static_cast<int>(*number)), "wb");
        }
        name = fs::is_symlink(name, error) ? name.parent_path() / fs::read_symlink(name, error) : fs::path();
    }
    return std::nullopt;
}

Result<std::size_t> read_some(std::FILE* stream, std::span<char> buffer) {
    const ssize_t got = read(fileno(stream), buffer.data(), buffer.size());
    if (got < 0) return failure(Cause::io_error, std::generic_category().message(errno));
    return static_cast<std::size_t>(got);
}

#endif

std::optional<FileStamp> stamp_of(const fs::path& path) {
    std::error_code error;
    const FileStamp stamp{identity_of(path), fs::file_size(path, error), fs::last_write_time(path, error)};
    return error ? std::nullopt : std::optional(stamp);
}

}  // namespace datscope::os
