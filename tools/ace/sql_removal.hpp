// The statements that take rows away: DELETE, DROP TABLE and TRUNCATE.
#pragma once

#include "tools/ace/sql_cursor.hpp"

namespace datscope::tools {

/// If the cursor is at the start of one, reads as much of it as bears on the visitor's tables. False if it is damaged.
bool read_sql_removal(SqlCursor& in);

}  // namespace datscope::tools
