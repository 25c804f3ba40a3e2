// What `shapes` and `registration` add to their summaries under --rules.
#pragma once

#include <string>

#include "libphysics/audit/departures/departures.hpp"
#include "tools/cli/rules_option.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// The keys `client` and `by_rule`.
void write_rule_fields(JsonWriter& json, const ClientRules& client, const RuleCounts& counts);

/// Whole lines. `changed` says what the counts are of: "objects whose shapes".
std::string rule_counts_text(const ClientRules& client, const RuleCounts& counts, std::string_view changed);

}  // namespace datscope::tools
