// The arguments of `datprobe walk`, which `datfixture walk` takes too.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datscope/physics/query.hpp"
#include "tools/cli/command.hpp"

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

struct WalkOptions {
    std::vector<std::string> place;
    std::vector<std::string> to;
    std::vector<std::string> offsets;
    std::optional<std::string> center;
    MoverOptions mover;
    bool slide = false;
    bool airborne = false;
    std::vector<std::string> objects;
    std::vector<std::string> without;
    std::vector<std::string> admit;
    std::vector<std::string> refuse;
};

/// PLACE and all of the above. The caller adds the options that tools share, and --trace if it wants that.
void add_walk_options(Command& command, WalkOptions& options);

/// Each --to becomes the offset from wherever the mover has got to by then. Refuses what makes no sense, and warns on
/// standard error of what may mislead.
WalkQuery resolve_walk(Context& context, const WalkOptions& options);

}  // namespace datscope::tools
