// The arguments that every command with a mover takes: its start, its body, and what is added to the world or taken
// away.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datscope/physics/query.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/place_options.hpp"
#include "tools/json/flag_names.hpp"

namespace datscope::tools {

struct MoverOptions {
    std::optional<std::string> setup;
    std::vector<std::string> spheres;
    std::optional<double> step_up;
    std::optional<double> step_down;
    std::optional<double> scale;
    std::optional<std::string> flags;
    bool camera = false;
};

struct SettingOptions {
    PlaceOptions place;
    MoverOptions mover;
    bool slide = false;
    bool airborne = false;
    std::vector<std::string> objects;
    std::vector<std::string> without;
    std::vector<std::string> admit;
    std::vector<std::string> refuse;
};

/// PLACE and all of the above.
void add_setting_options(Command& command, SettingOptions& options);

struct ResolvedSetting {
    PlaceQuery query;  ///< Without what --flags says, since a run knows more names than a walk.
    bool airborne = false;
    std::optional<Position> pasted_goal;  ///< The second place of a line that has two.
};

/// For a command whose options say where to go, and whose PLACE does too.
inline constexpr std::string_view unused_goal_note = "note: the text has more than one place, and the first was taken";

/// Refuses what makes no sense, and warns on standard error of what may mislead.
ResolvedSetting resolve_setting(Context& context, const SettingOptions& options);

/// The place of an option such as --to. A bare "x,y,z" is in the landblock of the start.
Position resolve_goal(Context& context, const SettingOptions& options, const PlaceQuery& query,
                      const std::string& text);

/// The value of --flags.
MoverFlags parse_mover_flags(std::string_view names);
RunFlags parse_run_flags(std::string_view names);

}  // namespace datscope::tools
