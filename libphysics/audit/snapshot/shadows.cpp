#include "libphysics/audit/snapshot/shadows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {

struct ShadowAudit::Episode {
    Moment start;
    double duration_ms = 0;
    const Apart* widest = nullptr;
    bool unticked = true;        ///< Throughout.
    bool seen_to_start = false;  ///< A sample before it has body and shadow together.
    bool healed = false;
};

void ShadowAudit::add(const SnapshotPose& pose) {
    Samples& samples = objects_[pose.id];
    const Moment moment{pose.time_ms, pose.line};
    if (same_frame(pose.body, pose.shadow)) {
        samples.together.push_back(moment);
    } else {
        const bool unticked = pose.viewer_distance && *pose.viewer_distance > ticked_distance;
        samples.apart.push_back({moment, pose.body, pose.shadow, pose.landblock, unticked});
    }
}

std::vector<ShadowAudit::Episode> ShadowAudit::episodes_of(Samples& samples) {
    std::ranges::sort(samples.together);
    std::ranges::sort(samples.apart, {}, &Apart::moment);
    std::vector<Episode> episodes;
    for (auto sample = samples.apart.begin(); sample != samples.apart.end();) {
        const auto healing = std::ranges::upper_bound(samples.together, sample->moment);
        Episode episode{.start = sample->moment,
                        .widest = &*sample,
                        .seen_to_start = healing != samples.together.begin(),
                        .healed = healing != samples.together.end()};
        for (; sample != samples.apart.end() && (!episode.healed || sample->moment < *healing); ++sample) {
            if (sample->distance() > episode.widest->distance()) episode.widest = &*sample;
            episode.unticked = episode.unticked && sample->unticked;
        }
        const Moment& end = episode.healed ? *healing : samples.apart.back().moment;
        // To the microsecond, or 1133.3 less 1033.3 would pass a limit of 100.
        episode.duration_ms = std::round((end.time_ms - episode.start.time_ms) * 1000) / 1000;
        episodes.push_back(episode);
    }
    return episodes;
}

Finding ShadowAudit::describe(CellLocator& cells, const Episode& episode, double max_lag_ms) {
    const Apart& widest = *episode.widest;
    const bool cut_off = !episode.healed || !episode.seen_to_start;
    const std::string gap = same_point(widest.body.origin, widest.shadow.origin)
                                ? "turned another way than its body"
                                : fmt::format("up to {:.2f} m from its body", widest.distance());
    const std::string facts = fmt::format("its shadow is {} for {:.0f} ms and {}", gap, episode.duration_ms,
                                          episode.healed ? "then catches up" : "has not caught up by the last sample");
    Finding finding{episode.duration_ms <= max_lag_ms ? FindingKind::shadow_lag : FindingKind::shadow_stuck};
    if (finding.kind == FindingKind::shadow_lag) {
        finding.message = cut_off ? fmt::format("The samples cut this episode off, so it proves nothing: {}.", facts)
                                  : fmt::format("A player would hardly notice: {}.", facts);
    } else {
        if (episode.unticked) finding.severity = Severity::warning;
        finding.message = fmt::format("A player passes through it and hits thin air where it was: {}.", facts);
        if (episode.unticked) finding.message += " It stayed beyond 96 m from the viewer, where little can meet it.";
    }
    finding.landblock = widest.landblock;
    if (widest.landblock) finding.place = best_position_of(cells, *widest.landblock, widest.shadow);
    finding.retail.frame = widest.body;
    finding.client.frame = widest.shadow;
    finding.size = episode.duration_ms;
    finding.details = {{"duration_ms", episode.duration_ms},
                       {"distance", widest.distance()},
                       {"healed", episode.healed},
                       {"cut_off", cut_off},
                       line_detail(episode.start.line)};
    return finding;
}

void ShadowAudit::finish(CellLocator& cells, double max_lag_ms, const FindingSink& report) {
    for (auto& [id, samples] : objects_) {
        const std::vector<Episode> episodes = episodes_of(samples);
        if (episodes.empty()) continue;
        const auto longest = std::ranges::max_element(episodes, {}, [](const Episode& episode) {
            return std::tuple(episode.duration_ms, !episode.unticked, episode.widest->distance());
        });
        Finding finding = describe(cells, *longest, max_lag_ms);
        finding.id = id;
        finding.details.push_back({"episodes", static_cast<std::int64_t>(episodes.size())});
        report(std::move(finding));
        cells.release();
    }
}

}  // namespace datscope
