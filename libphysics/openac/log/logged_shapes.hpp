// One object's shapes, as far as a log shows them, against retail's.
#pragma once

#include "libphysics/openac/log/logged_objects.hpp"

namespace datscope {

/// A listing gives the type of every shape and no size; a sighting gives the size of only some shapes.
struct ShapeEvidence {
    std::span<const ListedShape> listed;
    bool listing_is_whole = false;
    const Sightings* sightings = nullptr;

    std::span<const SeenShape> strays() const {
        return sightings != nullptr ? std::span<const SeenShape>(sightings->strays) : std::span<const SeenShape>();
    }
    /// The first line that shows something wrong, or failing that the listing's.
    std::uint64_t line() const { return strays().empty() ? listed.front().line : sightings->line; }
    /// What the evidence says of the client's shapes.
    void describe(Side& client) const;
    /// Whether a client with the `predicted` shapes could have printed it.
    bool allows(std::span<const Shape> predicted, std::span<const Shape> retail) const;
};

/// `phantom_shape`, `missing_shape`, `wrong_shape` or `misplaced`, if the evidence shows one.
std::optional<Finding> judge_logged_shapes(CellLocator& cells, const LandblockStructure& block, const Object& object,
                                           const ShapeEvidence& evidence);

}  // namespace datscope
