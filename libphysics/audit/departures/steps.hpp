// A departure as code: one small step that edits retail's answer.
#pragma once

#include <span>
#include <vector>

#include "libphysics/audit/departures/rules.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// An object on its way from retail's answer to a client's.
struct Draft {
    CellLocator& cells;
    const LandblockStructure& block;
    Object object;
    bool moved = false;         ///< A step has moved a part, so its cells must be found again.
    std::vector<Shape> shapes;  ///< Empty until the steps of existence and pose are done.
};

struct Step {
    Rule rule;
    /// Asked of retail's object. It must hold wherever `apply` changes something, after any other steps.
    bool (*concerns)(const Object&);
    void (*apply)(Draft&);
};

/// Existence and pose: these edit the object.
std::span<const Step> pose_steps();
/// These edit the shapes.
std::span<const Step> shape_steps();
/// These edit the object's cells.
std::span<const Step> cell_steps();

/// A Setup with no larger a radius than this counts as having none.
inline constexpr float least_setup_radius = 0.0001F;

/// The limits of the radius of a cylinder made from a drawn mesh, in metres. They are all that is known of its size.
inline constexpr float least_mesh_cylinder_radius = 0.3F;
inline constexpr float greatest_mesh_cylinder_radius = 1.5F;
/// The `index` of such a cylinder, which is in no model.
inline constexpr std::uint32_t mesh_cylinder_index = 0xFFFF;

/// The present cells that the sphere search finds for the root spheres of the BSPs among `shapes`.
std::vector<CellId> cells_of_root_spheres(CellLocator& cells, CellId home, std::span<const Shape> shapes);

}  // namespace datscope
