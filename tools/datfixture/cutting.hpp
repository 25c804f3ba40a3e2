// What `datfixture dats` and `datfixture walk` share: the options of a cut, and writing it with its manifest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datscope/physics/cut.hpp"
#include "tools/cli/command.hpp"

namespace datscope::tools {

struct CutOptions {
    std::optional<std::string> closure;
    bool no_neighbours = false;
};

/// --closure and --no-neighbours, with the DAT options and -o.
void add_cut_options(Command& command, CutOptions& options);

/// A request for nothing yet. Refuses a --closure that makes no sense.
CutRequest empty_request(const CutOptions& options);

struct TextFile {
    std::string name;
    std::string text;
};

/// Cuts into the folder of -o, with `beside` as further files, and says what it wrote.
Cut write_cut(Context& context, const CutRequest& request, const std::vector<TextFile>& beside = {});

}  // namespace datscope::tools
