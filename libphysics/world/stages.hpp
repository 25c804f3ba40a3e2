// Building the three stages of a landblock. World caches what these give.
#pragma once

#include <tl/expected.hpp>

#include "datscope/physics/world.hpp"

namespace datscope {

LandblockStructure build_structure(const World& world, LandblockId id);
LandblockObjects build_landblock_objects(const World& world, LandblockId id);
LandblockLists build_lists(const World& world, LandblockId id);

// Making the objects that records list (docs/model/world.md 6.1 and 6.6).

/// The model from which an object can be made, or why there is none. An absent one is reported as a fault of
/// `referrer`.
tl::expected<const Model*, DropReason> usable_model(const World& world, RecordId model, DatKind referrer_dat,
                                                    RecordId referrer);

/// A building or a static of the info record, or with `room` an interior static. It is not registered.
tl::expected<Object, DroppedObject> place_listed(const World& world, const LandblockStructure& block, ObjectKind kind,
                                                 std::size_t index, const PlacedModel& placed,
                                                 const Room* room = nullptr);

}  // namespace datscope
