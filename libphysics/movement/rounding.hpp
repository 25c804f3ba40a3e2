// How another program's arithmetic may round what is zero here (docs/model/queries.md 6).
#pragma once

#include <cstddef>
#include <cstdint>

namespace datscope::movement {

class Rounding {
public:
    /// Metres: two units in the last place of a 32-bit coordinate at the far side of a landblock.
    static constexpr double error = 0.00003;

    /// With 0 there is no error. 1 always rounds one way, 2 the other, and the rest mix the two.
    void set_seed(std::uint32_t seed, std::size_t exact_transitions) {
        seed_ = state_ = seed;
        until_error_ = exact_transitions + 1;
    }
    void begin_transition() { until_error_ -= until_error_ > 0 ? 1 : 0; }

    double next() {
        if (seed_ == 0 || until_error_ > 0) return 0;
        if (seed_ <= 2) return seed_ == 1 ? error : -error;
        state_ = state_ * 1664525U + 1013904223U;
        return (state_ >> 20 & 1U) != 0 ? error : -error;
    }

private:
    std::uint32_t seed_ = 0;
    std::uint32_t state_ = 0;
    std::size_t until_error_ = 0;
};

}  // namespace datscope::movement
