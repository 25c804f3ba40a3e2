// The explanation of a move or a placement, for people.
#pragma once

#include <string>
#include <string_view>

#include "datscope/physics/explanation.hpp"

namespace datscope::tools {

/// "static 0x02000006 at (160.173, 34.487, 95.975)"
std::string object_text(const ObjectKey& object);
/// "Door (weenie 412, 0x7A9B4001), closed"
std::string server_object_name(const Weenie& weenie, std::uint32_t guid, std::optional<bool> is_open);
/// The same, or empty for an object that is not of a Population.
std::string server_object_name(const Object& object);
/// "the floor of room 0xA9B40147 (Environment 0x0D000002, structure 1), polygon 1"
std::string obstacle_text(const Obstacle& obstacle);
/// Short enough for a label: "static 0x02000006", "a wall of 0xA9B40147"
std::string obstacle_name(const Obstacle& obstacle);
/// The obstacle, if it has one, and then the rule in words.
std::string event_text(const Event& event);
/// One line without its end: the decisive event, or that nothing was in the way.
std::string summary_text(const Explanation& explanation);
/// Whole lines, each starting with `indent`: the reasons, and then the trace if there is one. Empty if there is
/// neither.
std::string explanation_text(const Explanation& explanation, std::string_view indent = "  ");

/// The reasons alone, for under a line that has named that obstacle already.
std::string rules_text(const Explanation& explanation, const std::optional<Obstacle>& named, std::string_view indent);

}  // namespace datscope::tools
