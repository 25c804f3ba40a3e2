// Another program, whose standard input and output are ours to use.
#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "datscope/dat/problem.hpp"

namespace datscope::os {

using Deadline = std::chrono::steady_clock::time_point;

/// One at a time. It and all that it has started are ended when this goes, and when we are interrupted.
class Child {
public:
    /// The system's shell runs `command` as it stands. Its standard error is ours.
    static Result<Child> start(const std::string& command);

    Child(Child&&) noexcept;
    Child& operator=(Child&&) noexcept;
    ~Child();

    /// Waits for some of its output, and meanwhile sends what it will take of `unsent`, so that neither side can be
    /// left waiting for the other. Gives the number of bytes, which is 0 at the end, or nothing at the deadline.
    std::optional<std::size_t> exchange(std::string_view& unsent, std::span<char> buffer, Deadline deadline);
    void close_input();
    /// "exit status 3" or "signal 11". Nothing if it still runs at the deadline.
    std::optional<std::string> ending(Deadline deadline);

private:
    struct State;
    explicit Child(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Whole milliseconds, rounded up, and 0 once it has passed.
inline int milliseconds_until(Deadline deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    return static_cast<int>(std::max<std::int64_t>(left.count(), 0));
}

}  // namespace datscope::os
