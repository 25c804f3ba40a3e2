// From the paired lines of one landblock to findings.
#pragma once

#include "libphysics/audit/finding.hpp"
#include "libphysics/audit/snapshot/pairing.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// How many of the lines' values were not compared, because their objects are not where retail has them.
struct Uncompared {
    std::uint64_t shapes = 0;
    std::uint64_t cells = 0;
};

/// Pairs the lines and reports what is wrong with each, in their order. `retail` is about the objects of `block`.
Uncompared judge_object_lines(CellLocator& cells, const LandblockObjects& block, RetailObjects retail,
                              std::span<const SnapshotObject> lines, const FindingSink& report);

/// `stale_frame`, `misplaced` or `phantom_cell`, if the line is wrong.
std::optional<Finding> judge_cell_line(CellLocator& cells, const SnapshotCell& line);

}  // namespace datscope
