// OpenAC's diagnostic lines against what retail builds from the same DATs.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "datscope/physics/world.hpp"
#include "libphysics/audit/finding.hpp"
#include "libphysics/openac/log/center_tracker.hpp"
#include "libphysics/openac/log/log_lines.hpp"

namespace datscope {

struct LogOptions {
    std::optional<LandblockId> center;  ///< Without it, the centre is inferred.
    bool complete = false;              ///< No line was left out, so an object that a landblock lacks is an error.
};

/// What movers did in one cell.
struct CellTests {
    std::array<std::uint64_t, test_results.size()> results{};  ///< Of the tests of its walls.
    std::uint64_t object_hits = 0;
};

struct LogSummary {
    std::uint64_t entities = 0;          ///< The placed objects that were judged.
    std::uint64_t unjudged_lines = 0;    ///< About the server's objects, or ids that are of no landblock of the DATs.
    std::uint64_t unplaced_hits = 0;     ///< Hits by a mover whose place the log does not show.
    std::uint64_t lines_past_limit = 0;  ///< See LogAudit::max_subjects.
    std::vector<CenterChange> centers;   ///< The first centre and every change.
    std::uint64_t unlisted_centers = 0;  ///< Changes past CenterTracker::max_changes.
    std::map<CellId, CellTests> cells;
};

/// Takes the lines in the log's order. Its memory grows with the number of different cells and objects that they name,
/// and not with their own number.
class LogAudit {
public:
    /// How many different cells and objects may be tested or at fault. Past it, the rest of the log is not judged.
    static constexpr std::size_t max_subjects = 500'000;

    /// A finding that no later line can change is reported at once, and the rest by `finish`.
    LogAudit(const World& world, const LogOptions& options, FindingSink report);
    ~LogAudit();
    LogAudit(const LogAudit&) = delete;
    LogAudit& operator=(const LogAudit&) = delete;

    void add(std::uint64_t line_number, const LogLine& line);
    /// `cut_off`: the log ends in the middle of a line. `listing_has_gaps`: an unreadable line may have been an
    /// [entity-source] line. Call it once.
    LogSummary finish(bool cut_off, bool listing_has_gaps = false);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace datscope
