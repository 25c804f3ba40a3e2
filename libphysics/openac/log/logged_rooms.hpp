// What a log shows of the EnvCells that a client has stored: that they exist, their polygons and their transforms.
#pragma once

#include <set>

#include "libphysics/audit/finding.hpp"
#include "libphysics/openac/log/center_tracker.hpp"
#include "libphysics/openac/log/log_lines.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// Reports each fault of a cell once, at the first line that shows it, and tells the tracker of each transform.
class LoggedRooms {
public:
    LoggedRooms(CellLocator& cells, CenterTracker& centers, const FindingSink& report)
        : cells_(cells), centers_(centers), report_(report) {}

    void see_load(std::uint64_t line, const CellLoadLine& load);
    /// The room, unless the line's positions in it are worthless because it does not exist or its transform is wrong.
    /// `straying`: the mover is known to be far from its room for another reason.
    const Room* see_wall_test(std::uint64_t line, const WallTestLine& test, bool straying);
    /// The centre under which the player is at the cell that it enters, if there is one.
    std::optional<LandblockId> center_around(std::uint64_t line, const TransitLine& transit);

    std::size_t fault_count() const { return reported_.size(); }

private:
    const Room* find_room(std::uint64_t line, CellId cell);
    /// The centre under which the transform was made, if it is right but for that. `stored` is the cell's origin in the
    /// client's frame.
    std::optional<LandblockId> judge_origin(std::uint64_t line, const Room& room, const DVec3& stored,
                                            double tolerance);
    bool is_first(CellId cell, FindingKind kind) { return reported_.emplace(cell, kind).second; }
    void report(std::uint64_t line, Finding finding) const;

    CellLocator& cells_;
    CenterTracker& centers_;
    const FindingSink& report_;
    std::set<std::pair<CellId, FindingKind>> reported_;
};

}  // namespace datscope
