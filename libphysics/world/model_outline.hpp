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

/// Whether an outline's margins hold for an object in that frame: it does not stretch, and is not far out.
bool is_plain(const Transform& frame);

}  // namespace datscope
