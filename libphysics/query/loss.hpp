// Where a mover left the world, and by which way.
#pragma once

#include "datscope/physics/answers.hpp"

namespace datscope {

/// Of a move from `start` that was lost at `end`. `path` has the position after each of its sub-steps.
Loss trace_loss(const World& world, const Mover& mover, const Position& start, const std::vector<Position>& path,
                const Position& end);

}  // namespace datscope
