#include "datscope/physics/motion.hpp"

#include <utility>

namespace datscope {

MotionClock::Steps MotionClock::frame(double seconds) {
    Steps steps;
    waited_ += seconds;
    owed_ += seconds;
    if (waited_ < shortest_step) return steps;
    waited_ = 0;
    if (!(owed_ <= most_owed)) {
        owed_ = 0;
        return steps;
    }
    for (; owed_ > longest_step; owed_ -= longest_step) steps.seconds_.at(steps.count_++) = longest_step;
    const bool keeps_remainder = steps.count_ > 0 && owed_ <= 1.0 / 30;
    if (!keeps_remainder) steps.seconds_.at(steps.count_++) = std::exchange(owed_, 0);
    return steps;
}

}  // namespace datscope
