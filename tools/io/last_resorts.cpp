#include "tools/io/last_resorts.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <mutex>
#include <new>
#include <span>
#include <thread>
#include <utility>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace datscope::os {
namespace {

// A signal handler can reach nothing but globals, and may not allocate.

constexpr std::size_t most_characters = 4096;
using StoredName = std::array<std::filesystem::path::value_type, most_characters>;

struct LastWords {
    void set(std::string_view line) { size = line.copy(text.data(), text.size()); }

    std::array<char, most_characters> text;
    std::size_t size;
};

std::array<StoredName, 16> unfinished_names;  // A cut has the most, with seven.
LastWords out_of_memory;
std::atomic_flag is_ending;

void remove_unfinished();

[[noreturn]] void end_with(const LastWords& words) {
    while (is_ending.test_and_set()) std::this_thread::sleep_for(std::chrono::seconds(1));  // Another thread is at it.
    remove_unfinished();
    [[maybe_unused]] const auto written = write(2, words.text.data(), static_cast<unsigned>(words.size));
    std::_Exit(2);
}

#ifdef _WIN32

/// The handler runs on a thread of its own.
std::recursive_mutex interrupts;

void remove_unfinished() {
    for (const StoredName& name : unfinished_names) DeleteFileW(name.data());
    for (const StoredName& name : unfinished_names) RemoveDirectoryW(name.data());
}

BOOL WINAPI on_interrupt(DWORD /*event*/) {
    interrupts.lock();  // For good, so that nothing more is begun.
    remove_unfinished();
    return FALSE;
}

void catch_interrupts() {
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

#else

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU};

struct Mapping {
    ByteView bytes;
    LastWords words;
};

std::array<Mapping, 4> mappings;  // datdiff has two pairs.
std::size_t mappings_known = 0;
int holds = 0;
sigset_t blocked_before_hold;
std::atomic<int> child_group = 0;

using Children = std::array<pid_t, 64>;  ///< The rest are 0.
/// Those that a shell started for us, such as a `tee` of our output.
Children inherited_children;

/// With nothing that a signal handler may not call.
Children list_children() {
    Children children{};
    std::array<char, 512> text{};
    const int file = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
    if (file < 0) return children;
    const ssize_t size = read(file, text.data(), text.size());
    close(file);
    std::size_t count = 0;
    pid_t number = 0;
    for (const char letter : std::span(text).first(static_cast<std::size_t>(std::max<ssize_t>(size, 0)))) {
        if (letter != ' ') number = 10 * number + (letter - '0');
        if (letter == ' ' && count < children.size()) children[count++] = std::exchange(number, 0);
    }
    return children;
}

void remove_unfinished() {
    end_group();
    for (const StoredName& name : unfinished_names) unlink(name.data());
    for (const StoredName& name : unfinished_names) rmdir(name.data());
}

extern "C" void on_interrupt(int signal) {
    remove_unfinished();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

extern "C" void on_bus_error(int signal, siginfo_t* fault, void* /*context*/) {
    const std::less<const void*> is_below;
    for (const auto& [bytes, words] : mappings) {
        if (!is_below(fault->si_addr, bytes.data()) && is_below(fault->si_addr, bytes.data() + bytes.size()))
            end_with(words);
    }
    on_interrupt(signal);
}

void catch_interrupts() {
    for (const int signal : interrupts) {
        // A signal that the caller chose to ignore, as nohup does, stays ignored.
        if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

#endif

}  // namespace

#ifdef _WIN32

InterruptsHeld::InterruptsHeld() {
    interrupts.lock();
}

InterruptsHeld::~InterruptsHeld() {
    interrupts.unlock();
}

/// Windows lets nobody shorten a file that is mapped.
void end_if_unreadable(ByteView /*mapped*/, std::string_view /*line*/) {}

#else

InterruptsHeld::InterruptsHeld() {
    if (holds++ > 0) return;
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : interrupts) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &blocked_before_hold);
}

InterruptsHeld::~InterruptsHeld() {
    if (--holds == 0) pthread_sigmask(SIG_SETMASK, &blocked_before_hold, nullptr);
}

void end_group_with_us(int group) {
    catch_interrupts();
#ifdef __linux__
    // So that a process which leaves the group becomes our child when its parent ends.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    inherited_children = list_children();
    std::ranges::replace(inherited_children, group, 0);
    child_group = group;
}

void end_group() {
    const int group = child_group.exchange(0);
    if (group == 0) return;
    kill(-group, SIGKILL);
    waitpid(group, nullptr, 0);
    for (bool found = true; std::exchange(found, false);) {
        for (const pid_t child : list_children()) {
            if (child == 0 || std::ranges::count(inherited_children, child) > 0 || kill(child, SIGKILL) != 0) continue;
            found = waitpid(child, nullptr, 0) == child || found;
        }
    }
}

void end_if_unreadable(ByteView mapped, std::string_view line) {
    Mapping& mapping = mappings[mappings_known++ % mappings.size()];
    mapping.bytes = mapped;
    mapping.words.set(line);
    struct sigaction action{};
    action.sa_sigaction = on_bus_error;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, nullptr);
}

#endif

void end_if_out_of_memory(std::string_view line) {
    out_of_memory.set(line);
    std::set_new_handler([] { end_with(out_of_memory); });
}

Unfinished::Unfinished(const std::filesystem::path& path) {
    static std::once_flag caught;
    std::call_once(caught, catch_interrupts);
    const InterruptsHeld held;
    while (unfinished_names.at(slot_).front() != 0) ++slot_;
    const auto& name = path.native();
    if (name.size() < most_characters) std::copy_n(name.c_str(), name.size() + 1, unfinished_names[slot_].begin());
}

Unfinished::~Unfinished() {
    unfinished_names[slot_].front() = 0;
}

}  // namespace datscope::os
