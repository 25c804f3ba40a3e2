// What one cell says of the trial position (docs/model/movement.md 6).
#pragma once

#include "libphysics/movement/transition.hpp"

namespace datscope::movement {

/// Runs the channels of a present cell in order. The first answer other than `ok` is the cell's.
Outcome test_cell(Transition& t, const CellRef& cell);

}  // namespace datscope::movement
