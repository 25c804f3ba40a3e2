// Whether the shadows of moving objects keep up with their bodies (docs/model/snapshots.md 2).
#pragma once

#include <map>
#include <string>
#include <vector>

#include "libphysics/audit/finding.hpp"
#include "libphysics/audit/snapshot/snapshot_lines.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// Three physics ticks.
inline constexpr double default_max_lag_ms = 100;
/// A client ticks only the objects within this many metres of the viewer.
inline constexpr double ticked_distance = 96;

/// Takes samples in any order.
class ShadowAudit {
public:
    void add(const SnapshotPose& pose);

    /// One finding for each object whose shadow ever left its body, about its longest episode.
    void finish(CellLocator& cells, double max_lag_ms, const FindingSink& report);

private:
    struct Sample {
        double time_ms;
        std::uint64_t line;  ///< Orders the samples of one time.
        Frame body;
        Frame shadow;
        std::optional<LandblockId> landblock;
        bool unticked;  ///< Known to be beyond `ticked_distance`.

        bool is_apart() const { return !same_frame(body, shadow); }
        double distance() const { return glm::distance(wide(body.origin), wide(shadow.origin)); }
    };
    using Samples = std::vector<Sample>;
    struct Episode;

    static std::optional<double> lag_of(const Samples& samples, Samples::const_iterator sample);
    static std::optional<double> trailing_lag(const Samples& samples, Samples::const_iterator first,
                                              Samples::const_iterator end);
    static std::vector<Episode> episodes_of(Samples& samples);
    static Finding describe(CellLocator& cells, const Episode& episode, double max_lag_ms);

    std::map<std::string, Samples> objects_;
};

}  // namespace datscope
