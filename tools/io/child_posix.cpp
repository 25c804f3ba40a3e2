#ifndef _WIN32

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include "tools/io/child.hpp"
#include "tools/io/last_resorts.hpp"

namespace datscope::os {
namespace {

class Descriptor {
public:
    Descriptor() = default;
    ~Descriptor() { reset(); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int get() const { return number_; }
    void reset(int number = -1) {
        if (const int old = std::exchange(number_, number); old >= 0) close(old);
    }

private:
    int number_ = -1;
};

bool make_pipe(Descriptor& reading, Descriptor& writing) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return false;
    reading.reset(ends[0]);
    writing.reset(ends[1]);
    return true;
}

/// In a process group of its own, by which all that it starts can be ended. Gives an `errno`.
int spawn_shell(std::string command, int input, int output, pid_t& child) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);  // We ignore these two, which it would inherit.
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    std::string name = "sh";
    std::string option = "-c";
    const std::array<char*, 4> words{name.data(), option.data(), command.data(), nullptr};
    const int error = posix_spawn(&child, "/bin/sh", &files, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

}  // namespace

struct Child::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        const InterruptsHeld held;
        end_group();
    }

    pid_t group = 0;  ///< The shell is not reaped before the end, so that its number cannot go to another process.
    Descriptor input;
    Descriptor output;
};

Child::Child(std::unique_ptr<State> state) : state_(std::move(state)) {}
Child::Child(Child&&) noexcept = default;
Child& Child::operator=(Child&&) noexcept = default;
Child::~Child() = default;

Result<Child> Child::start(const std::string& command) {
    auto state = std::make_unique<State>();
    Descriptor its_input;
    Descriptor its_output;
    const InterruptsHeld held;
    pid_t child = 0;
    const int error = make_pipe(its_input, state->input) && make_pipe(state->output, its_output)
                          ? spawn_shell(command, its_input.get(), its_output.get(), child)
                          : errno;
    if (error != 0) return failure(Cause::io_error, std::generic_category().message(error));
    state->group = child;
    end_group_with_us(child);
    fcntl(state->input.get(), F_SETFL, O_NONBLOCK);
    return Child(std::move(state));
}

std::optional<std::size_t> Child::exchange(std::string_view& unsent, std::span<char> buffer, Deadline deadline) {
    // What it has started may hold the pipe open after it has gone, so the wait is cut up to look.
    constexpr int patience = 200;  // Milliseconds.
    for (bool is_idle = false; milliseconds_until(deadline) > 0;) {
        std::array<pollfd, 2> pipes{
            {{state_->output.get(), POLLIN, 0}, {unsent.empty() ? -1 : state_->input.get(), POLLOUT, 0}}};
        const bool has_ended = is_idle && ending({}).has_value();
        const int ready =
            poll(pipes.data(), pipes.size(), has_ended ? 0 : std::min(milliseconds_until(deadline), patience));
        if (pipes[0].revents != 0) {
            const ssize_t size = read(state_->output.get(), buffer.data(), buffer.size());
            if (size >= 0 || errno != EINTR) return std::max<ssize_t>(size, 0);
        } else if (pipes[1].revents != 0) {
            const ssize_t size = write(state_->input.get(), unsent.data(), unsent.size());
            if (size >= 0) unsent.remove_prefix(static_cast<std::size_t>(size));
            if (size < 0 && errno == EPIPE) unsent = {};
        } else if (has_ended) {
            return 0;
        }
        is_idle = ready == 0;
    }
    return std::nullopt;
}

void Child::close_input() {
    state_->input.reset();
}

std::optional<std::string> Child::ending(Deadline deadline) {
    while (true) {
        siginfo_t info{};
        if (waitid(P_PID, static_cast<id_t>(state_->group), &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
            info.si_pid != 0)
            return (info.si_code == CLD_EXITED ? "exit status " : "signal ") + std::to_string(info.si_status);
        if (milliseconds_until(deadline) == 0) return std::nullopt;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

}  // namespace datscope::os

#endif
