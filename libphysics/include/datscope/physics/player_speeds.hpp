// How fast a player runs, turns and jumps, from skills and burden (docs/model/motion.md 4).
#pragma once

#include <cstdint>
#include <optional>

#include "datscope/physics/motion.hpp"

namespace datscope {

/// As it stands, an ordinary character who carries no more than is comfortable.
struct Character {
    double run_skill = 200;
    double jump_skill = 200;
    double load = 0;         ///< The burden as a share of the capacity: 1 is the game's 100%.
    bool exhausted = false;  ///< It has no stamina, so both skills count as 0.
};

/// `burden` is in the game's burden units, and `strength` is above 0.
double load_of(double burden, double strength, int carrying_augmentations = 0);

/// Multiplies the speeds of running: 1 with no skill.
double run_rate(const Character& character);

inline constexpr double least_jump_power = 0.001;

/// Metres. `power` is the seconds for which the key was held, up to 1. Nothing if the load forbids a jump.
std::optional<double> jump_height(const Character& character, double power);
/// Metres a second upward, for `jump`.
std::optional<float> jump_speed(const Character& character, double power);

/// The movement keys that are held. Each number is -1, 0 or 1.
struct HeldKeys {
    std::int8_t forward = 0;
    std::int8_t right = 0;
    std::int8_t clockwise = 0;
    bool walking = false;  ///< Running is the game's default.

    friend bool operator==(const HeldKeys&, const HeldKeys&) = default;
};

/// At constant speeds: the client's animations ease in and out, and this does not.
Controls controls_of(const Character& character, const HeldKeys& keys);

}  // namespace datscope
