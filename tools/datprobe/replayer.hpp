// Running the records of one capture or log, and keeping the counts.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "libphysics/world/inspection.hpp"
#include "tools/cli/context.hpp"
#include "tools/datprobe/replay_report.hpp"
#include "tools/openac/capture.hpp"

namespace datscope::tools {

struct ReplayCommandOptions {
    std::string file;
    std::optional<std::string> center;
    std::optional<std::string> setup;
    std::optional<std::string> entity;
    std::optional<double> tolerance;
    bool explain_all = false;
    bool trace = false;
};

class Replayer {
public:
    Replayer(Context& context, const ReplayCommandOptions& options);

    /// Nothing if the client agrees with retail, or the record is not one to judge.
    Result<std::optional<ReplayDifference>> run(const CaptureRecord& record, std::uint64_t line);

    ReplaySummary summary;

private:
    Result<LandblockId> center_for(const Position& start, std::uint64_t line);
    Result<RecordedMove> complete(const CaptureRecord& record, LandblockId center);
    void count_record(const CaptureRecord& record, LandblockId center, std::uint64_t line);
    bool agrees_as_player(const RecordedMove& move);

    Context* context_;
    CellLocator cells_;
    PlacesToGo to_go_;
    Resolver resolver_;
    ReplayOptions settings_;
    std::optional<LandblockId> center_;
    std::optional<std::uint32_t> entity_;
    std::optional<Mover> body_;    ///< From --setup.
    std::optional<Mover> player_;  ///< Without it, the body of a log's movers, and a second one to try for a capture's.
    std::map<std::uint32_t, Vec3> latest_normals_;  ///< Of a log's movers whose latest move hit something.
    bool doubted_center_ = false;
};

}  // namespace datscope::tools
