// Every call to the operating system is behind this header. The libraries use only MappedFile and the two path
// conversions; the rest is for the tools.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/dat/dat_file.hpp"

namespace datscope::os {

/// All text in the project is UTF-8; on Windows a path is not.
std::filesystem::path to_path(std::string_view utf8);
std::string to_utf8(const std::filesystem::path& path);

/// A whole file, read-only. Others may hold it open for writing, as the game does.
class MappedFile {
public:
    MappedFile() = default;
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    Result<void> map(const std::filesystem::path& path);
    ByteView bytes() const { return bytes_; }

private:
    ByteView bytes_;
};

/// Makes the standard streams binary and UTF-8, and a closed pipe an error of the write instead of a signal.
void prepare_standard_streams();
/// The arguments after the program's name, as UTF-8.
std::vector<std::string> arguments(int argc, char** argv);
/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);
std::filesystem::path executable_path();
bool is_terminal(std::FILE* stream);
/// Whether the `errno` of a failed write means that the reader has gone away.
bool is_closed_pipe(int error);

/// `fopen` for any path.
std::FILE* open_file(const std::filesystem::path& path, const char* mode);
/// Waits for at least one byte, but not for `buffer` to fill, so that a pipe is answered line by line. 0 is the end.
Result<std::size_t> read_some(std::FILE* stream, std::span<char> buffer);

/// Has this file removed if the user interrupts the program. An empty path withdraws that.
void remove_on_interrupt(const std::filesystem::path& path);

}  // namespace datscope::os
