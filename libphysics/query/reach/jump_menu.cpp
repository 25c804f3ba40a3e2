#include "libphysics/query/reach/jump_menu.hpp"

#include <cmath>

namespace datscope {

JumpMenu::JumpMenu(const FloorGraph& graph, const Character& character)
    : graph_(graph),
      character_(character),
      sidestep_(controls_of(character, {.right = 1, .walking = true}).takeoff.x),
      walk_(controls_of(character, {.forward = 1, .walking = true}).takeoff.y),
      run_(controls_of(character, {.forward = 1}).takeoff.y) {}

Leg JumpMenu::jump(const glm::ivec2& way, double speed, double power) const {
    return Leg::jump(glm::normalize(DVec3(way, 0)) * speed, *jump_speed(character_, power));
}

SpotId JumpMenu::backed_up(SpotId from, const glm::ivec2& way, double metres) const {
    const double spacing = graph_.grid().spacing();
    for (auto squares = std::lround(metres / spacing); squares > 0; --squares) {
        const std::optional<SpotId> behind = graph_.grid().find(graph_.point_of(from) - spacing * DVec3(way, 0));
        if (!behind) break;
        from = *behind;
    }
    return from;
}

void JumpMenu::add_climbs(SpotId at_wall, const glm::ivec2& way, std::vector<LegTrial>& trials) const {
    for (const auto& [speed, power] : {std::pair(sidestep_, 1.0), std::pair(walk_, 1.0), std::pair(walk_, 0.4)}) {
        // So that it comes to the wall a little before the top of its flight.
        const double rising_seconds = *jump_speed(character_, power) / gravity_acceleration;
        trials.push_back({backed_up(at_wall, way, 0.7 * speed * rising_seconds), jump(way, speed, power)});
    }
}

void JumpMenu::add_leaps(SpotId at_rim, const glm::ivec2& way, std::vector<LegTrial>& trials) const {
    trials.push_back({at_rim, jump(way, sidestep_, least_jump_power)});
    for (const double power : {0.4, 1.0}) trials.push_back({at_rim, jump(way, walk_, power)});
    for (const double power : {least_jump_power, 0.25, 0.45, 0.7, 1.0})
        trials.push_back({at_rim, jump(way, run_, power)});
}

void JumpMenu::add_high_jumps(SpotId from, std::vector<LegTrial>& trials) const {
    for (const glm::ivec2& way : square_sides) trials.push_back({from, jump(way, walk_, 1)});
}

void JumpMenu::add_all(SpotId from, std::vector<LegTrial>& trials) const {
    for (const glm::ivec2& way : eight_ways) {
        for (const double speed : {sidestep_, walk_, run_}) {
            for (const double power : {0.25, 0.6, 1.0}) trials.push_back({from, jump(way, speed, power)});
        }
    }
}

}  // namespace datscope
