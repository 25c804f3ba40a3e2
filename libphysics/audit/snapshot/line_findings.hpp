// From the paired lines of one landblock to findings.
#pragma once

#include "libphysics/audit/finding.hpp"
#include "libphysics/audit/snapshot/pairing.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// How many of the lines' values were not compared.
struct Uncompared {
    // With retail's object, because the line has it elsewhere.
    std::uint64_t misplaced_shapes = 0;
    std::uint64_t misplaced_cells = 0;
    // For that reason, or because the line is a copy, or retail has no such object.
    std::uint64_t shapes = 0;
    std::uint64_t cells = 0;
    std::uint64_t shapeless_strangers = 0;  ///< Lines without a shape and without an object of retail's.
};

/// Pairs the lines and reports what is wrong with each, in their order. `retail` is about the objects of `block`.
Uncompared judge_object_lines(CellLocator& cells, const LandblockObjects& block, RetailObjects retail,
                              std::span<const SnapshotObject> lines, const FindingSink& report);

/// `stale_frame`, `misplaced` or `phantom_cell`, if the line is wrong.
std::optional<Finding> judge_cell_line(CellLocator& cells, const SnapshotCell& line);

}  // namespace datscope
