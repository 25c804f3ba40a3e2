// What the shapes can do to a mover that runs into them (docs/model/movement.md 4).
#pragma once

#include "libphysics/movement/transition.hpp"

namespace datscope::movement {

/// Deflects a body sphere along an obstacle. The normal is used as given, and is not always of unit length.
Outcome slide(Transition& t, const DVec3& normal, BodySphere which, const Subject& subject);
/// The same for the foot against a sphere. Where obstacle and ground are parallel, it is the side of the sphere that
/// the foot is on, `from_center`, that decides.
Outcome slide_along_sphere(Transition& t, const DVec3& normal, const DVec3& from_center, const Subject& subject);

/// Steps up onto the obstacle, or else slides. This re-enters the resolver from inside a shape's test.
Outcome climb(Transition& t, const DVec3& normal, const Subject& subject);

/// Nothing moves: the retry finds the same shapes in landing mode.
Outcome begin_landing(Transition& t, const DVec3& normal, const Subject& subject);

}  // namespace datscope::movement
