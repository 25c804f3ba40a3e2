// What `datprobe replay` prints.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libphysics/audit/movement/replay.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/scene/walk_scene.hpp"

namespace datscope::tools {

/// A record whose result is not retail's.
struct ReplayDifference {
    std::uint64_t line = 0;
    std::optional<std::int64_t> tick;
    LandblockId center;
    RecordedMove move;
    ReplayedMove replayed;
    /// With the spheres of the player's Setup in place of the recorded radius and height, the results agree.
    bool agrees_as_player = false;
};

struct CenterUse {
    LandblockId center;
    std::uint64_t first_line = 0;
    std::uint64_t records = 0;
};

struct ReplaySummary {
    std::uint64_t replayed = 0;
    std::uint64_t different = 0;
    std::uint64_t skipped = 0;  ///< Lines that could not be read or run.
    std::optional<std::uint64_t> first_different_line;
    std::vector<CenterUse> centers;  ///< In order of first use.
    bool center_given = false;
    double tolerance = 0;
};

/// An entry of `differences`.
void write_json(JsonWriter& json, const ReplayDifference& difference);
/// The keys that follow `differences`.
void write_summary_fields(JsonWriter& json, const ReplaySummary& summary);

/// The move, both ends and the whole explanation.
std::string difference_text(const ReplayDifference& difference);
/// One line, with the reason that mattered most.
std::string difference_line(const ReplayDifference& difference);
std::string summary_text(const ReplaySummary& summary);

/// A note with both ends of the move, retail's path, and what retail met.
void add_difference(WalkScene& scene, const ReplayDifference& difference);

}  // namespace datscope::tools
