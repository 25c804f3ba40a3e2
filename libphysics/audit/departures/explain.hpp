// Naming the known departures that would explain what a client has.
#pragma once

#include <functional>
#include <span>

#include "libphysics/audit/departures/departures.hpp"

namespace datscope {

/// The fewest rules found under which the object `fits`: one alone, else part of a profile. Empty if none do, or if
/// retail's own object fits. For an object that the client lacks, ask for one without shapes.
RuleSet explain(CellLocator& cells, const LandblockStructure& block, const Object& object,
                const std::function<bool(const ClientObject&)>& fits);

/// `rules`, under which the object `fits`, less each one that it fits without.
RuleSet needed_rules(CellLocator& cells, const LandblockStructure& block, const Object& object, RuleSet rules,
                     const std::function<bool(const ClientObject&)>& fits);

/// As `explain`, for the client's shapes. A cylinder whose size the sources leave open fits at any size they allow.
RuleSet explain_shapes(CellLocator& cells, const LandblockStructure& block, const Object& object,
                       std::span<const Shape> client);

/// As `explain`, for the client's cells, in any order.
RuleSet explain_cells(CellLocator& cells, const LandblockStructure& block, const Object& object,
                      std::span<const CellId> client);

/// Every object that any rule adds to the landblock, for explaining one that only the client has. Work it out once for
/// a landblock, and only when there is such an object.
std::vector<KeptObject> objects_kept_by_any_rule(CellLocator& cells, const LandblockObjects& block);

}  // namespace datscope
