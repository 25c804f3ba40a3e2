// Opening files, and telling whether one has changed.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>

#include "datscope/dat/problem.hpp"

namespace datscope::os {

// Each of these gives null and sets `errno` if it fails.

std::FILE* open_to_read(const std::filesystem::path& path);
/// A device or a pipe.
std::FILE* open_to_write(const std::filesystem::path& path);
/// Fails with EEXIST if the name is taken. The file gets the permissions of `like`, if that exists.
std::FILE* create_new(const std::filesystem::path& path, const std::filesystem::path& like);

/// Whether its permissions let this user write it. One that nobody may write counts as read-only for root too.
bool is_writable(const std::filesystem::path& path);

/// For a name such as /dev/stdout or /dev/fd/3: the stream that the process already has, which may be appending to a
/// file. `stdout` is given as itself. Nothing for any other name.
std::optional<std::FILE*> inherited_stream(const std::filesystem::path& path);

/// Waits for at least one byte, but not for `buffer` to fill, so that a pipe is answered line by line. 0 is the end.
Result<std::size_t> read_some(std::FILE* stream, std::span<char> buffer);

struct FileStamp {
    std::uint64_t identity = 0;  ///< 0 where the system does not tell.
    std::uintmax_t size = 0;
    std::filesystem::file_time_type written;

    /// A file that has been removed, or replaced by another, is still what it was to whoever holds it open.
    bool is_rewritten_as(const FileStamp& later) const {
        return identity == later.identity && (size != later.size || written != later.written);
    }
};

std::optional<FileStamp> stamp_of(const std::filesystem::path& path);

}  // namespace datscope::os
