// The four things that datls does.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/context.hpp"

namespace datscope::tools {

/// Both files' headers and iterations, and their counts and bytes by type.
void print_overview(Context& context);
/// --entries
void print_entries(Context& context, const std::vector<std::string>& types, bool with_checksums);
/// --uses
void print_uses(Context& context, const std::string& id);
/// --extract
void extract_records(Context& context, const std::vector<std::string>& ids, std::optional<DatKind> dat);

}  // namespace datscope::tools
