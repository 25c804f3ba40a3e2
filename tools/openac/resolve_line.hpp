// OpenAC's [resolve] line: one move, as a line of its log (docs/model/ecosystem.md 5).
#pragma once

#include "tools/openac/capture.hpp"

namespace datscope::tools {

/// Nothing if the line is of another kind. Safe on any bytes.
std::optional<Result<CaptureRecord>> parse_resolve_line(std::string_view line);

}  // namespace datscope::tools
