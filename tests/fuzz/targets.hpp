// A fuzz target gives any bytes to one reader. It passes by returning.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "datscope/dat/dat_file.hpp"

namespace datscope::testing {

struct FuzzTarget {
    std::string name;  ///< Also that of its folder in inputs/.
    std::function<void(ByteView)> run;
    /// Sound inputs to start from, besides those in its folder. May be null.
    std::function<std::vector<Bytes>()> seeds = nullptr;
};

/// Each program has its own.
std::vector<FuzzTarget> fuzz_targets();

/// For what must hold whatever the input.
inline void insist(bool holds, const char* claim) {
    if (!holds) throw std::logic_error(claim);
}

}  // namespace datscope::testing
