// A doubt about where a mover starts.
#pragma once

#include "datscope/physics/query.hpp"
#include "tools/cli/context.hpp"

namespace datscope::tools {

/// A mover starts where the client would, so a wrong cell can put it on the terrain over a cellar.
void warn_of_wrong_cell(Context& context, QueryRunner& runner, const Position& start);

}  // namespace datscope::tools
