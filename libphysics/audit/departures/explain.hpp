// Naming the known departures that would explain what a client has.
#pragma once

#include <functional>
#include <span>

#include "libphysics/audit/departures/departures.hpp"

namespace datscope {

/// Sets of rules, each of which would explain something. The likeliest is first.
using Suspects = std::vector<RuleSet>;

/// Each rule under which alone the object `fits`; failing that, the part of each profile that it needs to. None if
/// retail's own object fits. For an object that the client lacks, ask for one without shapes.
Suspects explain(CellLocator& cells, const LandblockStructure& block, const Object& object,
                 const std::function<bool(const ClientObject&)>& fits);

/// `rules`, under which the object `fits`, less each one that it fits without.
RuleSet needed_rules(CellLocator& cells, const LandblockStructure& block, const Object& object, RuleSet rules,
                     const std::function<bool(const ClientObject&)>& fits);

/// As `explain`, for the client's shapes. A cylinder whose size the sources leave open fits at any size they allow.
Suspects explain_shapes(CellLocator& cells, const LandblockStructure& block, const Object& object,
                        std::span<const Shape> client);

/// As `explain`, for the client's cells, in any order.
Suspects explain_cells(CellLocator& cells, const LandblockStructure& block, const Object& object,
                       std::span<const CellId> client);

/// Every object that any rule adds to the landblock, for explaining one that only the client has. Work it out once for
/// a landblock, and only when there is such an object.
std::vector<KeptObject> objects_kept_by_any_rule(CellLocator& cells, const LandblockObjects& block);

}  // namespace datscope
