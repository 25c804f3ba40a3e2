// From the tables as they are kept to the rows that the library takes.
#pragma once

#include "datscope/physics/server_rows.hpp"
#include "tools/ace/world_table.hpp"

namespace datscope::tools {

/// Adds them in the order of their keys. The weenies must come before their properties; those of no weenie are left
/// out.
void add_server_rows(const WorldTable& table, ServerRows& rows);

}  // namespace datscope::tools
