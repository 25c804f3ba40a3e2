// The arguments of `datprobe walk`, which `datfixture walk` takes too.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/setting_options.hpp"

namespace datscope::tools {

struct WalkOptions {
    std::vector<std::string> to;
    std::vector<std::string> offsets;
    std::vector<std::string> forward;

    bool are_given() const { return !to.empty() || !offsets.empty() || !forward.empty(); }
};

void add_walk_options(Command& command, WalkOptions& options);

/// Each goal becomes the offset from wherever the mover has got to by then. Refuses what makes no sense.
WalkQuery resolve_walk(Context& context, const SettingOptions& setting, const WalkOptions& options);

}  // namespace datscope::tools
