// Making a DAT object in two steps, of which most questions about the whole world need only the first.
#pragma once

#include <tl/expected.hpp>

#include "datscope/physics/world.hpp"
#include "libphysics/world/model_outline.hpp"

namespace datscope {

// These three are in object.cpp, beside `make_object`.

/// Of an object of that model which is no marker.
std::uint32_t dat_state_of(const Model& model);

/// Makes `object` a new one at scale 1, with neither parts nor cells. It keeps their storage.
void begin_object(Object& object, const ModelOutline& outline, RecordId model_id, ObjectKind kind,
                  const Position& position);
/// Gives it its parts, at its scale, unless it has them.
void pose_parts(Object& object);

/// As `World::model`, and beside it in world.cpp.
const ModelOutline* outline_in(const World& world, RecordId model);
/// The model from which an object can be made, or why there is none. An absent one is reported as a fault of
/// `referrer`.
tl::expected<const ModelOutline*, DropReason> usable_model(const World& world, RecordId model, DatKind referrer_dat,
                                                           RecordId referrer);

/// Begins `object` as a building or a static of the info record, or with `room` as an interior static
/// (docs/model/world.md 6.1 and 6.6).
tl::expected<const ModelOutline*, DroppedObject> place_listed(Object& object, const World& world,
                                                              const LandblockStructure& block, ObjectKind kind,
                                                              std::size_t index, const PlacedModel& placed,
                                                              const Room* room = nullptr);

}  // namespace datscope
