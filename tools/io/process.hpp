// The process: its arguments, environment and standard streams. Every call that the tools make to the operating system
// is behind this header, child.hpp, files.hpp or last_resorts.hpp.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace datscope::os {

/// Makes the standard streams binary and UTF-8, and a closed pipe an error of the write instead of a signal.
void prepare_standard_streams();
/// The arguments after the program's name, as UTF-8.
std::vector<std::string> arguments(int argc, char** argv);
/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);
/// For the programs that we start.
void set_environment_variable(const char* name, const std::filesystem::path& value);
std::filesystem::path executable_path();
bool is_terminal(std::FILE* stream);
/// Whether the `errno` of a failed write means that the reader has gone away.
bool is_closed_pipe(int error);

}  // namespace datscope::os
