#include "libphysics/audit/snapshot/shadows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {

namespace {

/// To the microsecond, or 1133.3 less 1033.3 would pass a limit of 100.
double time_between(double earlier_ms, double later_ms) {
    return std::round((later_ms - earlier_ms) * 1000) / 1000;
}

}  // namespace

struct ShadowAudit::Episode {
    std::uint64_t line = 0;
    double length_ms = 0;
    std::optional<double> lag_ms;  ///< If the shadow follows the body throughout: by how much, at most.
    const Sample* widest = nullptr;
    bool unticked = true;        ///< Throughout.
    bool seen_to_start = false;  ///< A sample before it has body and shadow together.
    bool healed = false;

    double duration_ms() const { return lag_ms.value_or(length_ms); }
};

void ShadowAudit::add(const SnapshotPose& pose) {
    const bool unticked = pose.viewer_distance && *pose.viewer_distance > ticked_distance;
    objects_[pose.id].push_back({pose.time_ms, pose.line, pose.body, pose.shadow, pose.landblock, unticked});
}

/// How long ago the body was where the sample's shadow is. Nothing if that is not in the samples just before.
std::optional<double> ShadowAudit::lag_of(const Samples& samples, Samples::const_iterator sample) {
    constexpr std::ptrdiff_t most_samples_behind = 100;
    for (auto earlier = sample; earlier != samples.begin() && sample - earlier < most_samples_behind;) {
        --earlier;
        if (same_frame(earlier->body, sample->shadow)) return time_between(earlier->time_ms, sample->time_ms);
    }
    return std::nullopt;
}

std::optional<double> ShadowAudit::trailing_lag(const Samples& samples, Samples::const_iterator first,
                                                Samples::const_iterator end) {
    if (std::all_of(first, end, [&](const Sample& sample) { return same_frame(sample.shadow, first->shadow); })) {
        return std::nullopt;
    }
    double most = end == samples.end() ? 0 : time_between(end[-1].time_ms, end->time_ms);
    // Where the body was before the first sample is not known, so the shadow may be anywhere until it gets there.
    bool is_on_track = false;
    for (auto sample = first; sample != end; ++sample) {
        const std::optional<double> lag = lag_of(samples, sample);
        if (!lag && (is_on_track || first != samples.begin())) return std::nullopt;
        is_on_track = lag.has_value();
        most = std::max(most, lag.value_or(time_between(first->time_ms, sample->time_ms)));
    }
    return is_on_track ? std::optional(most) : std::nullopt;
}

std::vector<ShadowAudit::Episode> ShadowAudit::episodes_of(Samples& samples) {
    std::ranges::sort(samples, {}, [](const Sample& sample) { return std::pair(sample.time_ms, sample.line); });
    std::vector<Episode> episodes;
    for (auto end = samples.cbegin();;) {
        const auto first = std::ranges::find_if(end, samples.cend(), &Sample::is_apart);
        if (first == samples.end()) return episodes;
        end = std::ranges::find_if_not(first, samples.cend(), &Sample::is_apart);
        const bool healed = end != samples.end();
        const double length_ms = time_between(first->time_ms, (healed ? *end : end[-1]).time_ms);
        const std::optional<double> lag_ms = trailing_lag(samples, first, end);
        episodes.push_back({first->line, length_ms, lag_ms < length_ms ? lag_ms : std::nullopt,
                            &*std::ranges::max_element(first, end, {}, &Sample::distance),
                            std::ranges::all_of(first, end, &Sample::unticked), first != samples.begin(), healed});
    }
}

Finding ShadowAudit::describe(CellLocator& cells, const Episode& episode, double max_lag_ms) {
    const Sample& widest = *episode.widest;
    const bool cut_off = !episode.healed || !episode.seen_to_start;
    const std::string gap = same_point(widest.body.origin, widest.shadow.origin)
                                ? "turned another way than its body"
                                : fmt::format("up to {:.2f} m from its body", widest.distance());
    const std::string facts =
        episode.lag_ms
            ? fmt::format("its shadow is where its body was up to {:.0f} ms before, and so {}", *episode.lag_ms, gap)
            : fmt::format("its shadow is {} for {:.0f} ms and {}", gap, episode.length_ms,
                          episode.healed ? "then catches up" : "has not caught up by the last sample");
    Finding finding{episode.duration_ms() <= max_lag_ms ? FindingKind::shadow_lag : FindingKind::shadow_stuck};
    if (finding.kind == FindingKind::shadow_lag) {
        finding.message = cut_off && !episode.lag_ms
                              ? fmt::format("The samples cut this episode off, so it proves nothing: {}.", facts)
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
    finding.size = episode.duration_ms();
    // The message has all that in words.
    finding.details = {{"duration_ms", episode.duration_ms(), ""},
                       {"distance", widest.distance(), ""},
                       {"healed", episode.healed, ""},
                       {"cut_off", cut_off, ""},
                       {"follows", episode.lag_ms.has_value(), ""},
                       {"body", widest.body, ""},
                       {"shadow", widest.shadow, ""},
                       line_detail(episode.line)};
    return finding;
}

void ShadowAudit::finish(CellLocator& cells, double max_lag_ms, const FindingSink& report) {
    for (auto& [id, samples] : objects_) {
        const std::vector<Episode> episodes = episodes_of(samples);
        if (episodes.empty()) continue;
        const auto longest = std::ranges::max_element(episodes, {}, [](const Episode& episode) {
            return std::tuple(episode.duration_ms(), !episode.unticked, episode.widest->distance());
        });
        Finding finding = describe(cells, *longest, max_lag_ms);
        finding.id = id;
        finding.details.push_back({"episodes", static_cast<std::int64_t>(episodes.size())});
        report(std::move(finding));
        cells.release();
    }
}

}  // namespace datscope
