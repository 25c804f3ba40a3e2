// The command line that repeats a scripted run.
#pragma once

#include <string>
#include <string_view>

#include "datscope/physics/script.hpp"

namespace datscope::tools {

/// It is made from the query's numbers and our own names, so it holds none of the user's text and any shell takes it.
/// `dats` is the option that names the DATs, or empty.
std::string run_command_text(const ScriptQuery& query, std::string_view dats);

}  // namespace datscope::tools
