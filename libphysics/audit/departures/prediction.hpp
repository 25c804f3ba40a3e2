// What a client with some departures gets wrong in a landblock.
#pragma once

#include <array>
#include <vector>

#include "libphysics/audit/departures/departures.hpp"
#include "libphysics/audit/finding.hpp"
#include "libphysics/world/selection.hpp"

namespace datscope {

/// For each rule, how many objects it changes when it acts alone.
class RuleCounts {
public:
    std::uint64_t operator[](Rule rule) const { return counts_[static_cast<std::size_t>(rule)]; }
    void count(Rule rule) { ++counts_[static_cast<std::size_t>(rule)]; }
    void add(const RuleCounts& other);

private:
    std::array<std::uint64_t, rule_count> counts_{};
};

/// A warning for each selected object whose shapes the rules change: `solid_only_in_client`, `solid_only_in_retail` or
/// `different_shape`.
void predict_shapes(CellLocator& cells, const LandblockObjects& block, const Selection& selection, RuleSet rules,
                    RuleCounts& counts, std::vector<Finding>& findings);

/// A `wrong_cells` warning for each selected object that is solid on both sides and whose cells the rules change.
void predict_cells(CellLocator& cells, const LandblockObjects& block, const Selection& selection, RuleSet rules,
                   RuleCounts& counts, std::vector<Finding>& findings);

}  // namespace datscope
