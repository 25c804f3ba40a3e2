// What the audits of a selection share in their summaries.
#pragma once

#include <string>

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/departures/departures.hpp"
#include "tools/cli/rules_option.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/report/coverage.hpp"

namespace datscope::tools {

enum class Audited : bool { shapes, cells };

/// The keys `client` and `by_rule`.
void write_rule_fields(JsonWriter& json, const ClientRules& client, const RuleCounts& counts);

/// Whole lines. A rule that this audit cannot show points to the other.
std::string rule_counts_text(const ClientRules& client, const RuleCounts& counts, Audited audited);

/// What an audit of a selection has to say of itself, before its own counts. Refuses rules that have no object to act
/// on.
Coverage coverage_of(const Selection& selection, std::uint64_t objects, const std::optional<ClientRules>& client);

}  // namespace datscope::tools
