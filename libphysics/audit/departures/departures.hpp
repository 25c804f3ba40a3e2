// What a client with some departures makes of retail's objects. Retail's own rules know nothing of this.
#pragma once

#include <vector>

#include "libphysics/audit/departures/rules.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// One object as a client has it, relative to its landblock.
struct ClientObject {
    Frame frame;
    std::vector<Shape> shapes;  ///< Those that can stop a mover. None if the client skips the object.
    std::vector<CellId> cells;  ///< Ascending. They matter only if it has shapes.
};

/// An object that retail does not create and a client with that rule does.
struct KeptObject {
    Rule rule;
    Object object;  ///< Posed, scaled and registered as retail would have done it.
};

// `cells` is the calling thread's own; `block` is the landblock that the object belongs to.

/// The objects that the rules add to a landblock. Give each to `apply_rules` for its final shapes and cells.
std::vector<KeptObject> objects_kept_by(CellLocator& cells, const LandblockObjects& block, RuleSet rules);

/// With no rules, this is retail's frame, `blocking_shapes` and cells.
ClientObject apply_rules(CellLocator& cells, const LandblockStructure& block, const Object& object, RuleSet rules);

/// Those of the rules that could have a part in changing this object. It is quick, and rules out most objects.
RuleSet rules_that_concern(const Object& object, RuleSet rules);

}  // namespace datscope
