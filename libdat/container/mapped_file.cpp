#include "libdat/container/mapped_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

#include "libdat/support/text.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace datscope {
namespace {

tl::unexpected<Problem> cannot_read(const std::filesystem::path& path, int error) {
    return failure(Cause::io_error,
                   fmt::format("cannot read {}: {}", to_utf8(path), std::system_category().message(error)));
}

}  // namespace

#ifdef _WIN32

Result<void> MappedFile::map(const std::filesystem::path& path) {
    HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) return cannot_read(path, static_cast<int>(GetLastError()));
    LARGE_INTEGER size{};
    GetFileSizeEx(file, &size);
    HANDLE mapping = size.QuadPart == 0 ? nullptr : CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr);
    const void* start = mapping == nullptr ? nullptr : MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
    const DWORD error = GetLastError();
    if (mapping != nullptr) CloseHandle(mapping);
    CloseHandle(file);
    if (size.QuadPart == 0) return {};
    if (start == nullptr) return cannot_read(path, static_cast<int>(error));
    bytes_ = {static_cast<const std::uint8_t*>(start), static_cast<std::size_t>(size.QuadPart)};
    return {};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) UnmapViewOfFile(bytes_.data());
}

#else

Result<void> MappedFile::map(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return cannot_read(path, errno);
    struct stat status{};
    const bool sized = fstat(file, &status) == 0;
    const auto size = static_cast<std::size_t>(status.st_size);
    void* start = sized && size > 0 ? mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0) : MAP_FAILED;
    const int error = errno;
    close(file);
    if (sized && size == 0) return {};
    if (start == MAP_FAILED) return cannot_read(path, error);
    bytes_ = {static_cast<const std::uint8_t*>(start), size};
    return {};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size());
}

#endif

}  // namespace datscope
