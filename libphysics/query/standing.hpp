// Where a mover stands at a point that someone has given for a goal.
#pragma once

#include "datscope/physics/resolver.hpp"

namespace datscope {

/// The mover as it stands at the goal, or straight above it by at most that many metres and without leaving its room.
Result<std::optional<Position>> standing_above(Resolver& resolver, const Mover& mover, Position goal, double most);

}  // namespace datscope
