#include "tools/movement/story_text.hpp"

#include <fmt/core.h>

#include <cmath>

#include "tools/io/text_table.hpp"
#include "tools/movement/explanation_text.hpp"
#include "tools/movement/mover_report.hpp"

namespace datscope::tools {
namespace {

/// Metres. Less of a fall or a slide is not mentioned.
constexpr double mentioned = 0.05;

std::string speed_text(double speed) {
    return short_number(std::round(speed * 10) / 10) + " m/s";
}

double level_speed(const Vec3& velocity) {
    return std::hypot(velocity.x, velocity.y);
}

std::string thing_text(const RunEvent& event, std::string_view otherwise) {
    return event.obstacle ? obstacle_text(*event.obstacle) : std::string(otherwise);
}

std::string landing_text(const RunEvent& event) {
    const std::string hops = event.hops == 0   ? ""
                             : event.hops == 1 ? ", and hopped"
                                               : fmt::format(", and hopped {} times", event.hops);
    const std::string fall = event.height < mentioned ? "" : fmt::format("fell {} and ", metres_text(event.height));
    return fmt::format("{}landed at {} on {}{}", fall, speed_text(glm::length(wide(event.velocity))),
                       thing_text(event, "walkable ground"), hops);
}

std::string rest_text(const RunEvent& event, const RunAnswer& run) {
    const std::string slide = event.slide < mentioned ? "" : fmt::format("slid {} and ", metres_text(event.slide));
    if (event.obstacle) return fmt::format("{}came to rest on {}", slide, obstacle_text(*event.obstacle));
    return slide + (run.mover.flags.gravity ? "came to rest" : "came to rest; without gravity it does not drop");
}

std::string what_happened(const RunEvent& event, const RunAnswer& run) {
    const std::string height = metres_text(event.height);
    const std::string speed = speed_text(glm::length(wide(event.velocity)));
    switch (event.kind) {
        case RunEventKind::launched:
            return fmt::format("set off at {}, with a velocity of {}", speed, point_text(event.velocity));
        case RunEventKind::jumped:
            return fmt::format("jumped at {} upward and {} along, which in free flight rises {}",
                               speed_text(event.velocity.z), speed_text(level_speed(event.velocity)), height);
        case RunEventKind::jump_ignored:
            return run.mover.flags.gravity ? "did not jump, since it is not on walkable ground"
                                           : "did not jump, since it has no gravity";
        case RunEventKind::left_ground: return "left walkable ground at " + speed;
        case RunEventKind::hit: return fmt::format("hit {}, at {}", thing_text(event, "something"), speed);
        case RunEventKind::ran_into: return "ran into " + thing_text(event, "something");
        case RunEventKind::held_at_edge: return "was held back at an edge, by " + thing_text(event, "the ground");
        case RunEventKind::passed_through: return "passed through " + thing_text(event, "an object");
        case RunEventKind::stepped_up:
            return fmt::format("{} {} onto {}", event.until > event.time ? "went up, step by step," : "stepped up",
                               height, thing_text(event, "higher ground"));
        case RunEventKind::stepped_down:
            return fmt::format("stepped down {} onto {}", height, thing_text(event, "lower ground"));
        case RunEventKind::landed: return landing_text(event);
        case RunEventKind::slid_down:
            return fmt::format("met ground too steep to stand on{}: {}",
                               event.height < mentioned ? "" : ", and slid " + height + " down",
                               thing_text(event, "a slope"));
        case RunEventKind::wedged: return "got stuck in its fall, so the client gives it an imaginary floor";
        case RunEventKind::came_to_rest: return rest_text(event, run);
        case RunEventKind::hung:
            return fmt::format("hung {}: it has no footing, and yet has got nowhere for a second",
                               event.obstacle ? "on " + obstacle_text(*event.obstacle) : "in the air");
        case RunEventKind::lost: break;
    }
    return "was lost: " + way_out_text(*run.loss);
}

/// "at 0x7F7F001A (79.4, 31.4, 98.005); until 3 s, and 1.2 m further"
std::string event_place_text(const RunEvent& event) {
    std::string place = "at " + position_text(event.position);
    if (event.until == event.time || event.kind == RunEventKind::landed) return place;
    const double moved = glm::length(displacement(event.position, event.last_position));
    return fmt::format("{}; until {}{}", place, time_text(event.until),
                       moved < mentioned ? "" : ", and " + metres_text(moved) + " further");
}

std::string story_line(std::string_view indent, double time, std::string_view words) {
    return fmt::format("{}{:>8} {}\n", indent, time_text(time), words);
}

}  // namespace

std::string time_text(double seconds) {
    return fmt::format("{:.2f} s", seconds);
}

std::string metres_text(double metres) {
    return short_number(std::round(metres * 100) / 100) + " m";
}

std::string run_event_text(const RunEvent& event, const RunAnswer& run) {
    return what_happened(event, run) +
           (event.first_hit ? ". That is the missile's first hit, where a server ends its flight" : "");
}

std::string story_text(const Script& script, const ScriptAnswer& run, bool is_whole, std::string_view indent) {
    constexpr std::size_t told_first = 30;
    constexpr std::size_t told_last = 10;
    const std::vector<RunEvent>& events = run.events;
    const std::size_t untold = is_whole ? 0 : std::max(events.size(), told_first + told_last) - told_first - told_last;
    const std::string margin = std::string(indent) + std::string(11, ' ');
    std::string text;
    std::size_t action = 0;
    const auto tell_actions_until = [&](double time, bool inclusive) {
        for (; action < run.spans.size() &&
               (run.spans[action].start < time || (inclusive && run.spans[action].start == time));
             ++action)
            text += story_line(indent, run.spans[action].start, "> " + to_string(script.actions[action]));
    };
    for (std::size_t i = 0; i < events.size(); ++i) {
        const RunEvent& event = events[i];
        if (untold > 0 && i == told_first)
            text +=
                fmt::format("{}({} left out here; --trace and --json have all)\n", margin, counted(untold, "event"));
        if (i >= told_first && i < told_first + untold) continue;
        // A jump is made as its step begins, and all else is known as a step ends.
        tell_actions_until(event.time, event.kind == RunEventKind::jumped || event.kind == RunEventKind::jump_ignored);
        text += story_line(indent, event.time, run_event_text(event, run)) + margin + event_place_text(event) + "\n";
        text += rules_text(event.explanation, event.obstacle, margin);
    }
    tell_actions_until(HUGE_VAL, true);
    return text;
}

}  // namespace datscope::tools
