// Reading what another engine answers, and the cases that it is asked (docs/clients.md, "Movement").
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libphysics/audit/engine/engine_audit.hpp"
#include "tools/json/unknown_keys.hpp"

namespace datscope::tools {

struct CaseLine {
    EngineCase asked;
    std::string id;  ///< The query's own, or else the line's. Empty without one.
};

/// A query of `datprobe batch`, or an object with one under "query". Safe on any bytes.
Result<CaseLine> parse_case_line(std::string_view text, std::uint64_t line, UnknownKeys& unknown);

struct AnswerLine {
    EngineAnswer answer;
    std::string id;  ///< Empty without one.
};

/// Nothing if the line is not meant as an answer, as a line of a log is not. Safe on any bytes.
std::optional<AnswerLine> parse_answer_line(std::string_view text, UnknownKeys& unknown);

}  // namespace datscope::tools
