// --accept: the divergences that a client's author knows of. One JSON object on each line.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "libphysics/audit/finding.hpp"

namespace datscope::tools {

class AcceptList {
public:
    /// Refuses a file with any line that it cannot use, since a lost entry would fail a run for no visible reason.
    static AcceptList read(std::string_view file_name);

    /// The label of the first entry whose every key matches, or null. All such entries count as used.
    const std::string* label_for(const Finding& finding);

    /// A note for each entry that no finding has matched.
    std::vector<Finding> unused_entries() const;

private:
    /// One bit for each of the keys that an entry has.
    using KeySet = unsigned;

    struct Entry {
        std::string label;
        std::uint64_t line = 0;
        Finding pattern;  ///< Also the note on it if it stays unused. The kind and departure to match are in `index_`.
        bool used = false;
    };

    std::vector<Entry> entries_;
    std::set<KeySet> key_sets_;
    /// Positions in `entries_`: by the keys that must be equal, then by the x of the origin.
    std::map<std::string, std::multimap<double, std::size_t>> index_;
};

/// A line that accepts this finding. It goes by model and origin where it can, as a client's ids may change between
/// runs.
std::string accept_line(const Finding& finding, std::string_view label);

}  // namespace datscope::tools
