#include "tools/io/process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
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
namespace {

/// A signal handler can reach nothing but a global, and may not allocate.
std::array<std::filesystem::path::value_type, 4096> file_to_remove{};

void set_file_to_remove(const std::filesystem::path& path) {
    const auto& name = path.native();
    file_to_remove[0] = 0;
    if (name.size() < file_to_remove.size())
        std::memcpy(file_to_remove.data(), name.c_str(), (name.size() + 1) * sizeof(name[0]));
}

}  // namespace

#ifdef _WIN32

namespace {

BOOL WINAPI on_interrupt(DWORD /*event*/) {
    DeleteFileW(file_to_remove.data());
    return FALSE;
}

HANDLE open_shared(const std::filesystem::path& path, DWORD access, DWORD disposition) {
    return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                       disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
}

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

std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
    // Not _wfopen: a file that it holds cannot be removed on an interrupt.
    const bool writing = mode[0] == 'w';
    HANDLE file =
        writing ? open_shared(path, GENERIC_WRITE, CREATE_ALWAYS) : open_shared(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        errno = std::system_category().default_error_condition(static_cast<int>(GetLastError())).value();
        return nullptr;
    }
    return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), 0), mode);
}

Result<std::size_t> read_some(std::FILE* stream, std::span<char> buffer) {
    const int got = _read(_fileno(stream), buffer.data(), static_cast<unsigned>(buffer.size()));
    if (got < 0) return failure(Cause::io_error, std::generic_category().message(errno));
    return static_cast<std::size_t>(got);
}

void remove_on_interrupt(const std::filesystem::path& path) {
    set_file_to_remove(path);
    SetConsoleCtrlHandler(on_interrupt, path.empty() ? FALSE : TRUE);
}

#else

namespace {

extern "C" void on_interrupt(int signal) {
    unlink(file_to_remove.data());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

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

std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

Result<std::size_t> read_some(std::FILE* stream, std::span<char> buffer) {
    const ssize_t got = read(fileno(stream), buffer.data(), buffer.size());
    if (got < 0) return failure(Cause::io_error, std::generic_category().message(errno));
    return static_cast<std::size_t>(got);
}

void remove_on_interrupt(const std::filesystem::path& path) {
    set_file_to_remove(path);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // A signal that the caller chose to ignore, as nohup does, stays ignored.
        if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

#endif

}  // namespace datscope::os
