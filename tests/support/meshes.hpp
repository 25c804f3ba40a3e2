// Convex solids and box-shaped rooms as records, with real BSP trees.
#pragma once

#include <vector>

#include "datscope/dat/records.hpp"

namespace datscope::testing {

/// A convex polygon's corners, counter-clockwise when seen from the front.
using Outline = std::vector<Vec3>;

/// A box along the axes. One that is flat on one axis is a doorway.
struct Extent {
    Vec3 min;
    Vec3 max;
};

/// The sides of a box, facing out, with a hole wherever one of the `doorways` lies in a side.
std::vector<Outline> box_outlines(const Extent& box, const std::vector<Extent>& doorways = {});

/// A GfxObj, without an id, that draws and collides with the outward-facing sides of a convex solid.
GfxObj solid_gfxobj(const std::vector<Outline>& sides);

/// The inside of a box. Portal polygon `i` fills doorway `i` and faces into the room.
CellStruct room_struct(const Extent& box, const std::vector<Extent>& doorways);

}  // namespace datscope::testing
