// Chance that is the same on every platform, which the standard's distributions are not.
#pragma once

#include <cmath>
#include <random>

#include "datscope/physics/geometry.hpp"

namespace datscope {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }
    bool chance(unsigned percent) { return below(100) < percent; }
    double between(double least, double most) {
        return least + (most - least) * static_cast<double>(below(10'001)) / 10'000;
    }
    template <class Items>
    const auto& pick(const Items& items) {
        return items[below(items.size())];
    }

private:
    std::mt19937 random_;
};

/// To the millimetre, so that a case is short to write.
inline float in_millimetres(double metres) {
    return static_cast<float>(std::round(metres * 1000) / 1000 + 0.0);
}

inline Vec3 in_millimetres(const DVec3& point) {
    return {in_millimetres(point.x), in_millimetres(point.y), in_millimetres(point.z)};
}

}  // namespace datscope
