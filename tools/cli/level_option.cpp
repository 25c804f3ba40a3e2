#include "tools/cli/level_option.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/io/refusal.hpp"

namespace datscope::tools {

void add_level_option(Command& command, std::optional<std::string>& level) {
    command.option("--level", "TIER", level,
                   "Only the tiers up to this: 1 player, 2 bodies, 3 objects, 4 camera, 5 time; by default all");
}

Tier resolve_level(const std::optional<std::string>& level) {
    if (!level) return all_tiers.back();
    for (const Tier tier : all_tiers) {
        if (same_name(*level, name_of(tier)) || *level == std::to_string(static_cast<int>(tier) + 1)) return tier;
    }
    refuse(fmt::format("--level: \"{}\" is no tier; use 1 to {}, or {}", excerpt(*level), all_tiers.size(),
                       joined(all_tiers, ", ")));
}

}  // namespace datscope::tools
