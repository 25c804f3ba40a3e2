// Going through many landblocks on all cores, with results that do not depend on how many there are.
#pragma once

#include <functional>
#include <span>

#include "datscope/dat/ids.hpp"
#include "libdat/support/parallel.hpp"

namespace datscope {

struct SurveyOptions {
    unsigned jobs = 1;
    /// Told how many landblocks are done, by one thread at a time.
    std::function<void(std::size_t done, std::size_t total)> progress;
};

/// Calls `work` for short runs of consecutive landblocks, on any thread, and runs what it returns in their order.
void survey(std::span<const LandblockId> landblocks, const SurveyOptions& options,
            const std::function<Delivery(std::span<const LandblockId>)>& work);

}  // namespace datscope
