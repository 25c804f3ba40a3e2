// Retail's answers for a mover against one sphere, one cylsphere or one polygon, with no DATs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/physics/explanation.hpp"
#include "datscope/physics/resolver.hpp"

namespace datscope {

/// A static object that stands alone in `Resolver::level_ground_cell`, unturned. Points are in that landblock.
struct Primitive {
    std::string_view name;
    std::optional<Sphere> sphere;
    std::optional<CylSphere> cylsphere;
    std::vector<Vec3> polygon;  ///< Counter-clockwise from its front. It is the one leaf of a BSP, which is not solid.
};

/// One move of a single sub-step, which starts clear of the primitive.
struct PrimitiveCase {
    std::string name;  ///< "sphere/walking/east/straight/inside"
    std::string_view primitive;
    Mover mover;
    std::optional<float> ground_height;  ///< Of level terrain. Nothing if there is none to meet.
    MoverState start;
    Vec3 offset;
    /// Metres between the primitive and the mover's leading sphere if nothing stopped it. Negative is an overlap.
    float gap = 0;

    MoveResult result;
    std::optional<MoveRule> rule;  ///< The one that mattered most, if any did.
};

std::vector<Primitive> primitives();

/// Walking, airborne and as a missile; from each side; head on, at a slant and along the tangent; ending just outside
/// the point of touching, just inside it, and well inside.
Result<std::vector<PrimitiveCase>> primitive_cases();

}  // namespace datscope
