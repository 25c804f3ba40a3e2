// A client's snapshot, from JSON Lines (docs/model/snapshots.md 1).
#pragma once

#include "libphysics/audit/snapshot/snapshot_audit.hpp"
#include "tools/io/line_tally.hpp"
#include "tools/json/unknown_keys.hpp"

namespace datscope::tools {

inline constexpr std::size_t max_label_length = 1024;

struct SnapshotReading {
    LineTally tally;
    NameCounts unknown_types;
    UnknownKeys unknown_keys;
    std::uint64_t lines_of_prose = 0;  ///< Those of the unreadable lines that cannot have been an object.

    bool has_lost_lines() const { return tally.unreadable > lines_of_prose; }
};

/// Gives the audit every line that can be read. Safe on any bytes. Fails only if no line says anything to judge.
Result<SnapshotReading> read_snapshot(TextInput& input, SnapshotAudit& audit);

}  // namespace datscope::tools
