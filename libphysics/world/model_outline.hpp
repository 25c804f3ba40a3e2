// What is the same for every DAT object of one model, in one small record. With it most objects are made, listed and
// judged without a look at the model, and without posing their parts.
#pragma once

#include "datscope/physics/object.hpp"

namespace datscope {

/// The boxes are in the model's frame, with a margin for rounding. One that cannot be told is NaN, which passes no
/// test.
struct ModelOutline {
    const Model* model = nullptr;
    std::optional<DropReason> dropped;
    ShapeSource source = ShapeSource::none;  ///< Unless it is a building.
    std::uint32_t state = 0;                 ///< Unless it is a marker.
    std::uint16_t parts = 0;
    std::uint16_t primitives = 0;  ///< Cylspheres and spheres.
    float sorting_reach = 0;       ///< Metres from its origin to the far side of its sorting sphere and its cylspheres.
    Box registered;                ///< Around all that registration looks at.
    /// At scale s, each point of its shapes is a point of `anchors` plus s times a point of `scaled`.
    Box anchors;
    Box scaled;
};

ModelOutline outline_of(const Model& model);

/// It moves a point by less than 0.0003 of its distance from where a true rotation would, and is within 10 km.
bool is_plain(const Transform& frame);
/// For a bound in a plain frame: ten times that share, and metres for the rounding of floats so far out.
inline constexpr double relative_margin = 3e-3, fixed_margin = 0.01;

}  // namespace datscope
