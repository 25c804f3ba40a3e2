// The process: its arguments, environment, streams and signals. Every call that the tools make to the operating system
// is behind this header.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "datscope/dat/problem.hpp"

namespace datscope::os {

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
