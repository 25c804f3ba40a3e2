// What `dataudit spawns` says besides its findings.
#pragma once

#include "libphysics/audit/spawns/spawn_audit.hpp"
#include "tools/ace/world_reader.hpp"
#include "tools/report/finding_report.hpp"

namespace datscope::tools {

/// The result refers to all three.
ReportSummary spawn_summary(const SpawnQuestion& question, const WorldReading& reading, const SpawnCensus& census);

}  // namespace datscope::tools
