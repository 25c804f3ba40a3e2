// One box around an object, by which a mover that is nowhere near it is spared the tests of its shapes.
#pragma once

#include "datscope/physics/object.hpp"

namespace datscope {

/// For `Object::extent`. The object has its parts, in their last pose.
Box extent_of(const Object& object);

}  // namespace datscope
