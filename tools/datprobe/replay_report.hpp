// What `datprobe replay` prints.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "libphysics/audit/movement/replay.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/report/coverage.hpp"
#include "tools/scene/walk_scene.hpp"

namespace datscope::tools {

/// A record whose result is not retail's.
struct ReplayDifference {
    /// For the @teleloc lines: each in the cell that holds it, whatever cell the record has.
    struct Places {
        Position start;
        Position client;
        Position retail;
    };

    std::uint64_t line = 0;
    std::optional<std::int64_t> tick;
    std::optional<std::uint32_t> entity;
    LandblockId center;
    RecordedMove move;
    ReplayedMove replayed;
    Places to_go;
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
    std::map<std::string_view, std::uint64_t> by_cause;
    std::set<std::uint32_t> logged_movers;  ///< Those of [resolve] lines.

    // Of the replayed, how many give each part of a result.
    std::uint64_t with_cell = 0;
    std::uint64_t with_on_ground = 0;
    std::uint64_t with_normal = 0;

    std::uint64_t of_other_movers = 0;  ///< Than that of --entity.
    bool has_server = false;
    std::uint64_t against_server_objects = 0;  ///< That the world does not hold.
    std::uint64_t other_lines = 0;             ///< Of a log.
    std::optional<std::uint64_t> cut_off_line;
    UnknownKeys unknown_keys;
    Coverage coverage;
};

Coverage coverage_of(const ReplaySummary& summary, const World& world);

/// An entry of `differences`.
void write_json(JsonWriter& json, const ReplayDifference& difference);
/// The keys that follow `differences`.
void write_summary_fields(JsonWriter& json, const ReplaySummary& summary);

/// The move, both ends and the whole explanation.
std::string difference_text(const ReplayDifference& difference);
/// One line, with the cause.
std::string difference_line(const ReplayDifference& difference);
std::string summary_text(const ReplaySummary& summary);

/// A note with both ends of the move, retail's path, and what retail met.
void add_difference(WalkScene& scene, const ReplayDifference& difference);

}  // namespace datscope::tools
