// The words that a statement of SQL begins with.
#pragma once

#include <string_view>

namespace datscope::tools {

/// In any letter case.
bool is_sql_verb(std::string_view word);

/// Whether the first line of a text that may as well be English, or a list of places, begins a statement.
bool begins_sql_statement(std::string_view text);

}  // namespace datscope::tools
