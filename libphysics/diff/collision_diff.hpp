// From the records that differ between two pairs to the landblocks that use them, and what changes there.
#pragma once

#include <map>

#include "datscope/physics/survey.hpp"
#include "datscope/physics/world.hpp"
#include "libphysics/diff/collision_change.hpp"
#include "libphysics/diff/exact_comparison.hpp"

namespace datscope {

struct LandblockDiff {
    BothSides<LandblockObjects> built;
    std::vector<CollisionChange> changes;  ///< They point into `built`.
};

/// Every model is compared, so it costs more than each landblock of `diff_collision`, and gives the same.
LandblockDiff diff_landblock(BothSides<const World&> worlds, LandblockId id);

/// For each record of the portal file that differs and that physics reads, the landblocks that use it on either side,
/// ascending. Scenery counts where it really stands.
using RecordUsers = std::map<RecordId, std::vector<LandblockId>>;

/// Where an edit can have any effect. Both lists are ascending.
struct TouchedPlaces {
    /// Those whose records differ or lead to one that does, and those with rooms beside a changed cell.
    std::vector<LandblockId> landblocks;
    /// Those that have changed, or that list on either side an object that has.
    std::vector<CellId> cells;
};

Result<TouchedPlaces> touched_places(BothSides<const World&> worlds, const RecordDiff& records,
                                     const SurveyOptions& options);

/// Builds only the landblocks that `records` can have changed. Calls `found`, on any thread, for each in which
/// collision differs, and runs what that returns in ascending order of landblock.
Result<RecordUsers> diff_collision(BothSides<const World&> worlds, const RecordDiff& records,
                                   const SurveyOptions& options,
                                   const std::function<Delivery(const LandblockDiff&)>& found);

}  // namespace datscope
