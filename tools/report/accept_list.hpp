// --accept: the divergences that a client's author knows of. One JSON object on each line.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "libphysics/audit/finding.hpp"
#include "tools/report/coverage.hpp"

namespace datscope::tools {

class AcceptList {
public:
    /// Refuses a file with any line that it cannot use, since a lost entry would fail a run for no visible reason.
    static AcceptList read(std::string_view file_name);

    /// The label of the first entry whose every key matches, or null. All such entries count as used, but one that pins
    /// the client's value is used up.
    const std::string* label_for(const Finding& finding);

    /// A note for each entry that no finding has matched.
    std::vector<Finding> unused_entries(const Coverage& coverage) const;
    /// The file again, without the entries that a run of that coverage proves unused. One that is about a single object
    /// and pins nothing is pinned to what it accepted.
    std::string kept_lines(const Coverage& coverage) const;

private:
    /// One bit for each of the keys that an entry has.
    using KeySet = unsigned;

    struct Entry {
        std::string label;
        std::string text;  ///< Its line as it was.
        std::uint64_t line = 0;
        Finding pattern;  ///< Also the note on it if it stays unused. What must be equal is in `index_`.
        std::optional<FindingKind> kind;
        std::vector<double> pinned_numbers;
        std::optional<double> at_most;
        bool has_unknown_kind = false;
        bool used = false;
        std::string pinned_lines;  ///< What is to replace it.

        bool may_go(const Coverage& coverage) const { return !has_unknown_kind && !coverage.may_hide(kind, pattern); }
    };

    /// Positions in `entries_`, by a sum of their numbers that is nearly the same for all that can match one finding,
    /// and then by `at_most`, negated so that the greatest is first.
    using ByNumbers = std::multimap<std::pair<double, double>, std::size_t>;
    struct Similar {
        ByNumbers unused;
        ByNumbers used;
    };

    std::size_t first_match(Similar& similar, KeySet keys, const Finding& finding, std::span<const double> numbers);

    std::vector<Entry> entries_;
    std::set<KeySet> key_sets_;
    std::map<std::string, Similar> index_;  ///< By the keys that must be equal.
};

/// A line that accepts this finding and nothing worse. It goes by model and origin where it can, as a client's ids may
/// change between runs.
std::string accept_line(const Finding& finding, std::string_view label);

}  // namespace datscope::tools
