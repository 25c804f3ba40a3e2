// The outcome of a check, for people and as JSON.
#pragma once

#include <filesystem>

#include "libphysics/audit/health.hpp"
#include "tools/cli/output.hpp"

namespace datscope::tools {

/// Without `verbose`, a few faults of each kind are listed and each kind of note takes one line.
void write_text_report(Output& out, const Result<Health>& health, bool verbose);

void write_json_report(Output& out, const Result<Health>& health);

}  // namespace datscope::tools
