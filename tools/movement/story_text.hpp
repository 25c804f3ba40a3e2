// The events of a run, for people.
#pragma once

#include <string>

#include "datscope/physics/script.hpp"

namespace datscope::tools {

/// To a hundredth, which is finer than a step: "1.27 s".
std::string time_text(double seconds);
/// To the centimetre: "6.2 m".
std::string metres_text(double metres);

/// One sentence without its stop: "fell 6.2 m and landed on the terrain of 0x7F7F0016, at 11 m/s".
std::string run_event_text(const RunEvent& event, const RunAnswer& run);

/// Whole lines: the actions and the events in order of time, each event with its place and explanation. Unless
/// `is_whole`, the middle of a long story is left out.
std::string story_text(const Script& script, const ScriptAnswer& run, bool is_whole, std::string_view indent = "");

}  // namespace datscope::tools
