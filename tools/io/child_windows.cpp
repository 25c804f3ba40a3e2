#ifdef _WIN32

#include <windows.h>

#include <array>
#include <system_error>
#include <utility>

#include "libdat/support/text.hpp"
#include "tools/io/child.hpp"

namespace datscope::os {
namespace {

struct CloseIt {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseIt>;

Handle owned(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// Our end of a pipe, with at most one read or write under way. It is a named pipe, since no other kind can be waited
/// for with a time limit.
class PipeEnd {
public:
    PipeEnd() = default;
    PipeEnd(const PipeEnd&) = delete;
    PipeEnd& operator=(const PipeEnd&) = delete;
    ~PipeEnd() { close(); }

    /// Gives the child's end, or null.
    Handle open(bool we_read) {
        const std::wstring name =
            L"\\\\.\\pipe\\datscope-" + std::to_wstring(GetCurrentProcessId()) + (we_read ? L"-out" : L"-in");
        const DWORD access = (we_read ? PIPE_ACCESS_INBOUND : PIPE_ACCESS_OUTBOUND) | FILE_FLAG_OVERLAPPED |
                             FILE_FLAG_FIRST_PIPE_INSTANCE;
        const auto size = static_cast<DWORD>(bytes.size());
        pipe_ = owned(CreateNamedPipeW(name.c_str(), access, PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, size, size,
                                       0, nullptr));
        event_ = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
        if (!pipe_ || !event_) return nullptr;
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        const DWORD its_access = we_read ? GENERIC_WRITE | FILE_READ_ATTRIBUTES : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
        return owned(CreateFileW(name.c_str(), its_access, 0, &inherited, OPEN_EXISTING, 0, nullptr));
    }

    // Each of these two is false if the other end has gone.

    bool begin_read(std::size_t size) {
        return has_begun(
            ReadFile(pipe_.get(), bytes.data(), static_cast<DWORD>(std::min(size, bytes.size())), nullptr, fresh()));
    }
    bool begin_write(std::size_t size) {
        return has_begun(WriteFile(pipe_.get(), bytes.data(), static_cast<DWORD>(size), nullptr, fresh()));
    }

    /// Waits for what is under way. Nothing if the other end has gone.
    std::optional<std::size_t> finish() {
        DWORD size = 0;
        is_busy_ = false;
        return GetOverlappedResult(pipe_.get(), &operation_, &size, TRUE) != 0 ? std::optional<std::size_t>(size)
                                                                               : std::nullopt;
    }

    void close() {
        if (is_busy_) {
            CancelIo(pipe_.get());
            finish();
        }
        pipe_.reset();
    }

    bool is_busy() const { return is_busy_; }
    HANDLE event() const { return event_.get(); }

    std::array<char, 65536> bytes{};  ///< They must stay where they are while it is busy.

private:
    OVERLAPPED* fresh() {
        operation_ = {};
        operation_.hEvent = event_.get();
        return &operation_;
    }
    bool has_begun(BOOL is_done) { return is_busy_ = is_done != 0 || GetLastError() == ERROR_IO_PENDING; }

    Handle pipe_;
    Handle event_;
    OVERLAPPED operation_{};
    bool is_busy_ = false;
};

tl::unexpected<Problem> last_failure() {
    return failure(Cause::io_error, std::system_category().message(static_cast<int>(GetLastError())));
}

}  // namespace

struct Child::State {
    PipeEnd input;
    PipeEnd output;
    Handle process;
    Handle job;  ///< Closing it ends all that is in it, which the system does for us however we end.
};

Child::Child(std::unique_ptr<State> state) : state_(std::move(state)) {}
Child::Child(Child&&) noexcept = default;
Child& Child::operator=(Child&&) noexcept = default;
Child::~Child() = default;

Result<Child> Child::start(const std::string& command) {
    auto state = std::make_unique<State>();
    const Handle its_input = state->input.open(false);
    const Handle its_output = state->output.open(true);
    state->job = owned(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    if (!its_input || !its_output || !state->job ||
        SetInformationJobObject(state->job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) == 0)
        return last_failure();

    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = its_input.get();
    startup.hStdOutput = its_output.get();
    startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    std::wstring shell(MAX_PATH, 0);
    shell.resize(GetSystemDirectoryW(shell.data(), MAX_PATH));
    shell += L"\\cmd.exe";
    // With /s, cmd.exe takes off the outer quotes and leaves the rest alone.
    std::wstring line = L"cmd.exe /d /s /c \"" + to_path(command).native() + L"\"";
    PROCESS_INFORMATION started{};
    if (CreateProcessW(shell.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr, nullptr, &startup,
                       &started) == 0)
        return last_failure();
    state->process = owned(started.hProcess);
    const Handle thread = owned(started.hThread);
    if (AssignProcessToJobObject(state->job.get(), started.hProcess) == 0) {
        const tl::unexpected<Problem> why = last_failure();
        TerminateProcess(started.hProcess, 1);
        return why;
    }
    ResumeThread(started.hThread);
    return Child(std::move(state));
}

std::optional<std::size_t> Child::exchange(std::string_view& unsent, std::span<char> buffer, Deadline deadline) {
    PipeEnd& input = state_->input;
    PipeEnd& output = state_->output;
    while (milliseconds_until(deadline) > 0) {
        if (!output.is_busy() && !output.begin_read(buffer.size())) return 0;
        const bool has_output = WaitForSingleObject(output.event(), 0) == WAIT_OBJECT_0;
        if (!has_output && !input.is_busy() && !unsent.empty()) {
            const std::size_t size = unsent.copy(input.bytes.data(), input.bytes.size());
            unsent.remove_prefix(input.begin_write(size) ? size : unsent.size());
        }
        const std::array awaited{output.event(), state_->process.get(), input.event()};
        const DWORD first = WaitForMultipleObjects(input.is_busy() ? 3 : 2, awaited.data(), FALSE,
                                                   static_cast<DWORD>(milliseconds_until(deadline)));
        if (first == WAIT_OBJECT_0) {
            const std::optional<std::size_t> size = output.finish();
            if (size == std::size_t{0}) continue;  // An empty write is not the end.
            std::copy_n(output.bytes.begin(), size.value_or(0), buffer.begin());
            return size.value_or(0);
        }
        if (first == WAIT_OBJECT_0 + 1 || first == WAIT_FAILED) return 0;
        if (first == WAIT_OBJECT_0 + 2 && !input.finish()) unsent = {};
    }
    return std::nullopt;
}

void Child::close_input() {
    state_->input.close();
}

std::optional<std::string> Child::ending(Deadline deadline) {
    if (WaitForSingleObject(state_->process.get(), static_cast<DWORD>(milliseconds_until(deadline))) != WAIT_OBJECT_0)
        return std::nullopt;
    DWORD status = 0;
    GetExitCodeProcess(state_->process.get(), &status);
    return "exit status " + std::to_string(status);
}

}  // namespace datscope::os

#endif
