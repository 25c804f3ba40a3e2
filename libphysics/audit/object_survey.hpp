// An audit's way through the objects of many landblocks.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/finding.hpp"
#include "libphysics/world/object_maker.hpp"

namespace datscope {

/// Calls `audit(maker, landblock, tally, findings)` for each landblock, on any thread, and hands the tally of each few
/// to `total.add`. Tallies and findings arrive in the order of the landblocks, and no landblock's objects are kept.
template <class Tally, class Total, class Audit>
void survey_objects(const World& world, const Selection& selection, ObjectDetail detail, const SurveyOptions& options,
                    Total& total, const FindingSink& sink, const Audit& audit) {
    struct Run {
        Tally tally;
        std::vector<Finding> findings;
    };

    survey(selection.landblocks, options, [&](std::span<const LandblockId> landblocks) -> Delivery {
        const auto run = std::make_shared<Run>();
        CellLocator cells(world);
        for (const LandblockId id : landblocks) cells.build_own(id);
        ObjectMaker maker(cells, detail);
        for (const LandblockId id : landblocks) audit(maker, id, run->tally, run->findings);
        return [&total, &sink, run] {
            total.add(run->tally);
            for (Finding& finding : run->findings) sink(std::move(finding));
        };
    });
}

}  // namespace datscope
