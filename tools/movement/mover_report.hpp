// What the reports of a walk, a run and a jump have in common. The answers are ones with explanations.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "datscope/physics/query.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// "foot of radius 0.48 at z 0.475, head of radius 0.48 at z 1.35"
std::string body_text(const Mover& mover);
/// "0x7F7F0016 (60, 132, 98.005)"
std::string position_text(const Position& position);
/// That, and what it stands on.
std::string state_text(const MoverState& state);

// Each of these gives whole lines.

/// The mover with the names of its flags, and what was added to the world or taken away.
std::string setting_text(const PlaceQuery& query, const PlaceAnswer& answer, const std::vector<std::string>& flags);
/// The start, why the mover does not fit there, and where it would.
std::string misfit_text(const PlaceQuery& query, const PlaceAnswer& answer);
/// Who is admitted is not in the DATs, so it is the user who can settle it. Empty if no unknown house decided.
std::string admission_advice(const Explanation& why);
/// `when` is such as "in move 3".
std::string loss_text(const Loss& loss, std::string_view when);

/// How to read the lines of an explanation.
inline constexpr std::string_view explanation_legend =
    "A rule is listed where it first applied, as [name, section of docs/model/movement.md] x times.\n";

/// "it passes portal 2 (polygon 7) of room ..."
std::string way_out_text(const Loss& loss);
/// A line that the game would take, for that place or one just by it.
std::string teleloc_to_go(const World& world, const Position& position);

/// "cell", "position" and "teleloc"
void write_pasteable_fields(JsonWriter& json, const World& world, const Position& position);
/// "lost"
void write_loss_field(JsonWriter& json, const Loss& loss);

}  // namespace datscope::tools
