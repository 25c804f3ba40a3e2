// From a weenie's properties to its objects (docs/model/server.md 3).
#pragma once

#include "datscope/physics/population.hpp"

namespace datscope {

Weenie make_weenie(WeenieRows rows);

}  // namespace datscope
