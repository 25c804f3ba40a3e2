// Work on all cores whose results still come out in order.
#pragma once

#include <cstddef>
#include <functional>

namespace datscope {

/// What a piece of work leaves to be done in its turn: printing its text, adding its counts.
using Delivery = std::function<void()>;

/// Calls `work(0)` to `work(count - 1)` on up to `jobs` threads, and runs what they return one at a time in that order,
/// so that the outcome does not depend on `jobs`. Only a few pieces per thread wait at once. The first exception ends
/// the run and is thrown again here.
void run_in_order(std::size_t count, unsigned jobs, const std::function<Delivery(std::size_t)>& work);

}  // namespace datscope
