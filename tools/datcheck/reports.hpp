// The outcome of a check, for people and as JSON.
#pragma once

#include "datscope/physics/world_check.hpp"
#include "tools/report/report.hpp"

namespace datscope::tools {

/// Without `verbose`, a few faults of each kind are listed and each kind of note takes one line.
std::string check_text(const Result<WorldCheck>& checked, bool verbose, bool thorough);

Coverage coverage_of(const WorldCheck& checked);

/// The keys of schemas/check.schema.json. `json` is that of `report`.
void write_check_fields(Report& report, JsonWriter& json, const Result<WorldCheck>& checked);

}  // namespace datscope::tools
