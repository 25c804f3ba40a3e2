// Where a shape reaches a cell that does not list it. Retail registers by other volumes than it collides with
// (docs/model/world.md 8.1), so this is retail's own behaviour.
#pragma once

#include <optional>
#include <vector>

#include "libphysics/world/cell_locator.hpp"
#include "libphysics/world/model_outline.hpp"

namespace datscope {

struct Overhang {
    std::vector<CellId> cells;  ///< Present, reached by more than a centimetre, and not listing the object. Ascending.
    double depth = 0;           ///< How far the shape goes past the cells that do list it, in metres.
};

/// Looks at the landcells under an object that is listed outdoors, and behind each portal of the cells that list it.
/// Nothing for an object that is not solid.
std::optional<Overhang> find_overhang(CellLocator& cells, const Object& object);
/// The same for an object that may lack its parts. It is posed only if its outline cannot settle it.
std::optional<Overhang> find_overhang(CellLocator& cells, Object& object, const ModelOutline* outline);

}  // namespace datscope
