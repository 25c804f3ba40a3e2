#include "datscope/physics/player_speeds.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace datscope {
namespace {

/// What the burden leaves of a skill's effect: all of it up to a load of 1, and none from 2.
double share_left_by_load(const Character& character) {
    return std::clamp(2 - character.load, 0.0, 1.0);
}

}  // namespace

double load_of(double burden, double strength, int carrying_augmentations) {
    return burden / (strength * std::clamp(150 + 30.0 * carrying_augmentations, 150.0, 300.0));
}

double run_rate(const Character& character) {
    const double skill = character.exhausted ? 0 : character.run_skill;
    if (skill == 800) return 4.5;  // Quirk: at exactly this skill, and not above it.
    return 1 + 2.75 * share_left_by_load(character) * skill / (skill + 200);
}

std::optional<double> jump_height(const Character& character, double power) {
    constexpr double least_height = 0.35;
    if (character.load >= 2) return std::nullopt;
    const double skill = character.exhausted ? 0 : character.jump_skill;
    const double fullest = share_left_by_load(character) * (22.2 * skill / (skill + 1300) + 0.05);
    return std::max(std::clamp(power, least_jump_power, 1.0) * fullest, least_height);
}

std::optional<float> jump_speed(const Character& character, double power) {
    const std::optional<double> height = jump_height(character, power);
    if (!height) return std::nullopt;
    return static_cast<float>(std::sqrt(2 * gravity_acceleration * *height));
}

Controls controls_of(const Character& character, const HeldKeys& keys) {
    const double fastest = 4 * run_rate(character);
    const double rate = keys.walking ? 1 : run_rate(character);
    const double sideways = keys.right * std::min(1.56 * rate, 3.75);
    DVec3 own(sideways, 0, 0);
    DVec3 takeoff = own;
    if (keys.forward > 0) {
        own.y = keys.walking ? 2.6 : fastest;
        takeoff.y = keys.walking ? 3.12 : fastest;
    } else if (keys.forward < 0) {
        own.y = -1.69 * rate;
        takeoff.y = -2.028 * rate;
    }
    if (const double speed = glm::length(takeoff); speed > fastest) takeoff *= fastest / speed;
    const double radians_a_second = keys.walking ? 1.5 : 2.25;
    return {narrow(own), narrow(takeoff),
            static_cast<float>(keys.clockwise * radians_a_second * 180 / std::numbers::pi)};
}

}  // namespace datscope
