// The command line that repeats a query. It is made from the query's numbers and our own names, so it holds none of the
// user's text. `dats` is the option that names the DATs, or empty.
#pragma once

#include <string>
#include <string_view>

#include "datscope/physics/script.hpp"

namespace datscope::tools {

std::string run_command_text(const ScriptQuery& query, std::string_view dats);
/// `datprobe walk` for a walk that it can take, and else a line for `datprobe batch`.
std::string query_command_text(const BatchQuery& query, std::string_view dats);

}  // namespace datscope::tools
