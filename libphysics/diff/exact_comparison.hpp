// Whether two pieces of geometry, perhaps from two Worlds, are the same to a mover. NaN equals NaN here: retail's
// records hold uninitialised floats, and a piece must equal its own copy.
#pragma once

#include "datscope/physics/object.hpp"
#include "datscope/physics/room.hpp"

namespace datscope {

/// Equal exactly for the floats that count as the same.
std::uint32_t comparable_bits(float value);

bool same(float a, float b);
bool same(const Frame& a, const Frame& b);
/// The walls and the volume.
bool same(const RoomShape& a, const RoomShape& b);
bool same_portal(const RoomPortal& a, const RoomPortal& b);
/// Where the portals are and lead, and what is seen through them.
bool same_portals(const Room& a, const Room& b);
bool same_portals(const std::vector<BuildingPortal>& a, const std::vector<BuildingPortal>& b);
/// Whether two objects of this kind would block alike if they stood in the same place at the same scale.
bool same_shapes(const Model& a, const Model& b, ObjectKind kind);
/// What `same_shapes` leaves out for two objects of a Population: the source that their states give, and their poses.
bool same_server_shapes(const Object& a, const Object& b);

}  // namespace datscope
