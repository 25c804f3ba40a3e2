// One finding as JSON, and as text for people.
#pragma once

#include <string>

#include "libphysics/audit/finding.hpp"
#include "tools/formats/json_writer.hpp"

namespace datscope::tools {

/// Its keys without the braces, so that a report can add its own.
void write_finding_fields(JsonWriter& json, const Finding& finding);

/// A list of places, each with its cell, origin and @teleloc line.
void write_places(JsonWriter& json, const std::vector<Position>& places);

/// What it is about and its details, on one line without a line end.
std::string finding_headline(const Finding& finding);

/// "retail" and "client", each with its value on one line. Only those that the finding has.
std::vector<std::pair<std::string_view, std::string>> finding_sides(const Finding& finding);

/// Whole lines, each after `indent`: retail's value beside the client's, and where to go.
std::string finding_body(const Finding& finding, std::string_view indent);

}  // namespace datscope::tools
