// The arguments of `datprobe run`. `datfixture walk` takes them too, and `datprobe jump` those of the player.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datscope/physics/script.hpp"
#include "tools/cli/setting_options.hpp"

namespace datscope::tools {

struct PlayerOptions {
    std::optional<double> run_skill;
    std::optional<double> jump_skill;
    std::optional<double> burden;
    bool exhausted = false;
    std::optional<double> frame_rate;
    std::optional<double> friction;
    std::optional<double> elasticity;

    bool are_given() const {
        return run_skill || jump_skill || burden || exhausted || frame_rate || friction || elasticity;
    }
};

struct RunOptions {
    std::vector<std::string> script;
    std::optional<std::string> toward;
    std::optional<double> heading;
    std::optional<double> missile;
    bool gravity = false;
    std::optional<double> pitch;
    std::optional<double> height;
    PlayerOptions player;

    bool are_given() const {
        return !script.empty() || toward || heading || missile || gravity || pitch || height || player.are_given();
    }
};

void add_player_options(Command& command, PlayerOptions& options);
/// Those too.
void add_run_options(Command& command, RunOptions& options);

/// A query that has no script yet, and faces as its PLACE does.
ScriptQuery resolve_player(const SettingOptions& setting, const ResolvedSetting& resolved,
                           const PlayerOptions& options);

/// Refuses what makes no sense.
ScriptQuery resolve_run(Context& context, const SettingOptions& setting, const RunOptions& options);

}  // namespace datscope::tools
