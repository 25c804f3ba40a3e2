// What other projects have derived from the end-of-retail files, worked out again by this model. Nothing else can tell
// whether scenery and registration are right on the real files.
#pragma once

#include "datscope/physics/world.hpp"
#include "datscope/physics/world_check.hpp"

namespace datscope {

/// Every published figure, with ours wherever `report` says that the landblocks it needs are whole.
std::vector<DerivedFigure> derive_figures(const World& world, const CheckReport& report, const SurveyOptions& options,
                                          CheckDepth depth);

}  // namespace datscope
