// What a client with some departures gets wrong in a landblock.
#pragma once

#include <vector>

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/departures/departures.hpp"
#include "libphysics/audit/finding.hpp"

namespace datscope {

/// A warning for each selected object whose shapes the rules change: `solid_only_in_client`, `solid_only_in_retail` or
/// `different_shape`.
void predict_shapes(CellLocator& cells, const LandblockObjects& block, const Selection& selection, RuleSet rules,
                    RuleCounts& counts, std::vector<Finding>& findings);

/// A `wrong_cells` warning for each selected object that is solid on both sides and whose cells the rules change.
void predict_cells(CellLocator& cells, const LandblockObjects& block, const Selection& selection, RuleSet rules,
                   RuleCounts& counts, std::vector<Finding>& findings);

}  // namespace datscope
