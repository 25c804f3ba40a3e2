// Going through the lines of a snapshot or a log, where one bad line must not cost the rest.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "libphysics/audit/finding.hpp"
#include "tools/io/text_input.hpp"

namespace datscope::tools {

/// How often each of the input's own words occurs. Past `max_names` different ones, the rest share one count.
class NameCounts {
public:
    static constexpr std::size_t max_names = 200;

    void add(std::string_view name);
    const std::map<std::string, std::uint64_t, std::less<>>& counts() const { return counts_; }
    std::uint64_t total() const;
    /// "door (3), light (1)"
    std::string text() const;

private:
    std::map<std::string, std::uint64_t, std::less<>> counts_;
};

struct LineTally {
    static constexpr std::size_t max_complaints = 1000;

    std::uint64_t lines = 0;
    std::uint64_t read = 0;  ///< Those that are not blank, and that their reader took.
    std::uint64_t unreadable = 0;
    bool cut_off = false;  ///< The input ends in the middle of something.
    /// What ended the reading early, after `lines`. It counts as one of the `unreadable`.
    std::optional<Problem> failure;
    /// `unreadable_line` and `cut_off_line`. The last of `max_complaints` stands for any more.
    std::vector<Finding> complaints;
};

/// Gives `read` every line that is not blank. What it fails on is noted, and reading goes on.
LineTally read_each_line(TextInput& input, const TextInput::ReadLine& read);

/// The problem of an input with nothing to judge: its name, `lack`, and what was wrong with its first bad line.
Problem nothing_usable(const TextInput& input, const LineTally& tally, std::string_view lack);

}  // namespace datscope::tools
