#include "libphysics/world/survey.hpp"

#include <algorithm>

namespace datscope {

void survey(std::span<const LandblockId> landblocks, const SurveyOptions& options,
            const std::function<Delivery(std::span<const LandblockId>)>& work) {
    // Long enough that threads seldom meet, and short enough that waiting results stay small.
    constexpr std::size_t run_length = 6;
    run_in_order((landblocks.size() + run_length - 1) / run_length, options.jobs, [&](std::size_t run) -> Delivery {
        const std::size_t start = run * run_length;
        const std::size_t end = std::min(start + run_length, landblocks.size());
        return [&, end, delivery = work(landblocks.subspan(start, end - start))] {
            if (delivery) delivery();
            if (options.progress) options.progress(end, landblocks.size());
        };
    });
}

}  // namespace datscope
