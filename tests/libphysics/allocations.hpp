// Counts by replacing operator new, so only this folder's program has it.
#pragma once

#include <cstdint>

namespace datscope::testing {

/// Of this thread, so far.
std::uint64_t allocations();

}  // namespace datscope::testing
