// datdump --summary: tables for people.
#pragma once

#include <string>

#include "datscope/dat/parse.hpp"
#include "datscope/physics/survey.hpp"
#include "datscope/physics/world.hpp"

namespace datscope::tools {

std::string landblock_summary(const World& world, const LandblockObjects& block, const Selection& selection,
                              bool with_rejected);
std::string object_summary(const Object& object);
std::string record_summary(const World& world, const AnyRecord& record);

}  // namespace datscope::tools
