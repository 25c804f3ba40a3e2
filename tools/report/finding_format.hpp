// One finding as JSON, as text for people, and in a scene.
#pragma once

#include <string>

#include "libphysics/audit/finding.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/scene/world_scene.hpp"

namespace datscope::tools {

/// Its keys without the braces, so that a report can add its own.
void write_finding_fields(JsonWriter& json, const Finding& finding);

/// A list of places, each with its cell, origin and @teleloc line.
void write_places(JsonWriter& json, const std::vector<Position>& places);

/// What it is about and its details, on one line without a line end.
std::string finding_headline(const Finding& finding);

/// "patches/A9B4.sql line 12"
std::string row_text(const SqlLine& row);
/// The same without its folders, for what is passed on to other machines.
std::string portable_row_text(const SqlLine& row);

/// "only_bsps", "only like only_bsps", or nothing.
std::string departure_text(const Finding& finding);

/// All of the client's value, in a form that does not depend on the order of its shapes or the sign of a rotation.
std::string whole_client_text(const Finding& finding);

/// "retail" and "client", or "body" and "shadow", each with its value on one line. Only those that the finding has.
std::vector<std::pair<std::string_view, std::string>> finding_sides(const Finding& finding);

/// Whole lines, each after `indent`: retail's value beside the client's, and where to go.
std::string finding_body(const Finding& finding, std::string_view indent);

/// Adds a note, the landblocks that it is about, and the client's version of its object or cell. `accepted_as` is null
/// unless it is accepted.
void add_finding(WorldScene& scene, const Finding& finding, const std::string* accepted_as);

}  // namespace datscope::tools
