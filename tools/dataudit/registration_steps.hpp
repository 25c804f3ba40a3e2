// dataudit registration --explain
#pragma once

#include <string>

#include "libphysics/audit/registration/registration_audit.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// Whole lines, and then an empty one.
std::string registration_story_text(const RegistrationStory& story);
void write_story_fields(JsonWriter& json, const RegistrationStory& story);

}  // namespace datscope::tools
