// Making the trial position acceptable to every cell, or giving up (docs/model/movement.md 7.1 and 7.2).
//
// These functions, the shapes and the search for ground call one another, but never deeply: only a walker's test starts
// a step up, and every test within a step up or down is a probe or an overlap.
#pragma once

#include "libphysics/movement/transition.hpp"

namespace datscope::movement {

/// Refills the list of cells around the trial position, and gives the one that holds the foot's centre, if any.
CellRef search_cells(Transition& t);

/// Tests the trial's own cell up to `tries` times, and then each neighbour once. The first objection ends it.
Outcome pass_over_cells(Transition& t, int tries);

/// Up to `attempts` passes, each followed by whatever landing, sliding or following of the ground it calls for.
Outcome insert(Transition& t, int attempts);
/// The same, asking the shapes only whether the body overlaps them.
Outcome insert_as_placement(Transition& t, int attempts);

}  // namespace datscope::movement
