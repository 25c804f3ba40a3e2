// The registration rule as the library runs it, for many objects.
#pragma once

#include <vector>

#include "datscope/physics/registration.hpp"
#include "libphysics/world/cell_search.hpp"
#include "libphysics/world/model_outline.hpp"

namespace datscope {

/// The object's volumes as the two searches take them, unscaled. Both replace what `out` held.
void part_volumes(const Object& object, std::vector<PartVolume>& out);
void cylsphere_volumes(const Object& object, std::vector<Sphere>& out);

/// Registers one object after another, reusing its storage.
class Registrar {
public:
    explicit Registrar(CellLocator& cells) : cells_(&cells) {}

    /// The present cells that list the object, ascending.
    std::vector<CellId> cells_of(const Object& object);
    /// Gives the object those cells. With an outline it may lack its parts, and is posed only if that cannot settle it.
    void list(Object& object, const ModelOutline* outline);

    /// The list behind the latest answer.
    const CellList& latest_search() const { return found_; }
    /// Those of the latest search by spheres.
    const std::vector<Sphere>& latest_spheres() const { return spheres_; }
    /// From now on, each decision of `cells_of` is appended to `steps`.
    void observe(std::vector<SearchStep>* steps) { found_.observer = steps; }

private:
    void search(const Object& object);

    CellLocator* cells_;
    CellList found_;
    std::vector<PartVolume> parts_;
    std::vector<Sphere> spheres_;
};

}  // namespace datscope
