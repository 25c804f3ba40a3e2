// A client's snapshot, from JSON Lines (docs/model/snapshots.md 1).
#pragma once

#include "libphysics/audit/snapshot/snapshot_audit.hpp"
#include "tools/io/line_tally.hpp"

namespace datscope::tools {

inline constexpr std::size_t max_label_length = 1024;

struct SnapshotReading {
    LineTally tally;
    NameCounts unknown_types;
};

/// Gives the audit every line that can be read. Safe on any bytes. Fails only if no line says anything to judge.
Result<SnapshotReading> read_snapshot(TextInput& input, SnapshotAudit& audit);

}  // namespace datscope::tools
