// --landblock, --all, --cell and --model.
#pragma once

#include <string>
#include <vector>

#include "datscope/physics/survey.hpp"
#include "tools/cli/command.hpp"

namespace datscope::tools {

struct SelectionOptions {
    std::vector<std::string> landblocks;
    bool all = false;
    std::vector<std::string> cells;
    std::vector<std::string> models;

    bool given() const { return all || !landblocks.empty() || !cells.empty() || !models.empty(); }
};

void add_selection_options(
    Command& command, SelectionOptions& options,
    const char* model_help = "Only objects of this GfxObj or Setup, or entity:ID from a log; repeatable");

/// --cell alone selects its landblock, and --model alone the whole world. Refuses if nothing is selected or the files
/// lack something that was named; landblocks that a rectangle lacks are summed up on standard error.
Selection resolve_selection(Context& context, const SelectionOptions& options);

}  // namespace datscope::tools
