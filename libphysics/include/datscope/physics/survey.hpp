// Going through many landblocks on several threads, with results that do not depend on how many there are.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "datscope/dat/parallel.hpp"
#include "datscope/physics/landblock.hpp"

namespace datscope {

struct SurveyOptions {
    unsigned jobs = 1;
    /// Told how many landblocks are done, by one thread at a time.
    std::function<void(std::size_t done, std::size_t total)> progress;
};

/// Calls `work` for short runs of consecutive landblocks, on any thread, and runs what it returns in their order.
void survey(std::span<const LandblockId> landblocks, const SurveyOptions& options,
            const std::function<Delivery(std::span<const LandblockId>)>& work);

/// The part of the world that a question is about. All three lists are ascending.
struct Selection {
    std::vector<LandblockId> landblocks;
    std::vector<CellId> cells;     ///< Empty for all.
    std::vector<RecordId> models;  ///< Empty for all.

    bool includes(CellId cell) const;
    /// By its home or any cell that lists it, and by its model or the GfxObj of any part.
    bool includes(const Object& object) const;
    bool includes(const DroppedObject& object) const;
    bool includes_model(RecordId model) const;
};

}  // namespace datscope
