// An audit's way through the objects of many landblocks.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/finding.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// Calls `audit(cells, block, tally, findings)` for each landblock, on any thread, and adds the tallies up with
/// `Tally::add`. The findings reach `sink` in the order of the landblocks, and no landblock's objects are kept.
template <class Tally, class Audit>
Tally survey_objects(const World& world, const Selection& selection, const SurveyOptions& options,
                     const FindingSink& sink, const Audit& audit) {
    struct Run {
        Tally tally;
        std::vector<Finding> findings;
    };

    Tally total;
    survey(selection.landblocks, options, [&](std::span<const LandblockId> landblocks) -> Delivery {
        const auto run = std::make_shared<Run>();
        CellLocator cells(world);
        for (const LandblockId id : landblocks) audit(cells, world.build_objects(id), run->tally, run->findings);
        return [&total, &sink, run] {
            total.add(run->tally);
            for (Finding& finding : run->findings) sink(std::move(finding));
        };
    });
    return total;
}

}  // namespace datscope
