#include "tools/io/process.hpp"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "libdat/support/text.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>
#else
#include <unistd.h>
#endif

namespace datscope::os {

#ifdef _WIN32

namespace {

/// Tab completion ends a folder with a backslash, and cmd.exe and Windows PowerShell hand on "C:\My Game\" as it
/// stands. By the usual rules that backslash escapes the quote, and the folder swallows the rest of the line.
std::wstring with_folders_closed(std::wstring line) {
    for (std::size_t at = line.find(L"\\\""); at != std::wstring::npos; at = line.find(L"\\\"", at + 2)) {
        const bool ends_word = at + 2 == line.size() || line[at + 2] == L' ';
        if (ends_word && at > 0 && line[at - 1] != L'\\') line.insert(at, 1, L'\\');
    }
    return line;
}

}  // namespace

void prepare_standard_streams() {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}

std::vector<std::string> arguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** words = CommandLineToArgvW(with_folders_closed(GetCommandLineW()).c_str(), &count);
    std::vector<std::string> result;
    for (int i = 1; i < count; ++i) result.push_back(to_utf8(words[i]));
    LocalFree(words);
    return result;
}

std::optional<std::string> environment_variable(const char* name) {
    const wchar_t* value = _wgetenv(to_path(name).c_str());
    if (value == nullptr || *value == 0) return std::nullopt;
    return to_utf8(value);
}

void set_environment_variable(const char* name, const std::filesystem::path& value) {
    SetEnvironmentVariableW(to_path(name).c_str(), value.c_str());
}

std::filesystem::path executable_path() {
    std::wstring name(32768, 0);
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return name;
}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

bool is_closed_pipe(int /*error*/) {
    // C runtimes give EPIPE, EINVAL or EBADF for this, and a write to a pipe fails for no other reason.
    return GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE;
}

#else

void prepare_standard_streams() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

std::vector<std::string> arguments(int argc, char** argv) {
    return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == 0) return std::nullopt;
    return value;
}

void set_environment_variable(const char* name, const std::filesystem::path& value) {
    setenv(name, value.c_str(), 1);
}

std::filesystem::path executable_path() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

bool is_closed_pipe(int error) {
    return error == EPIPE;
}

#endif

}  // namespace datscope::os
