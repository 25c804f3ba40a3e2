// Finding the user's DAT files.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "datscope/dat/dat_file.hpp"

namespace datscope::tools {

/// The sample world that is installed beside the tools.
std::filesystem::path sample_folder();

/// The folder of the first DAT variable that is set, else the first usual install folder that has the files
/// (docs/model/ecosystem.md 2), else the current folder. Refuses, saying where it looked, if there is none.
std::filesystem::path default_dat_folder(const std::function<void(const std::string&)>& note);

struct CompletedPair {
    DatPair dats;
    DatKind lent;
};

/// Editors often save only the file that they changed. Nothing unless `folder` has just one of the two, and `lender`
/// has both.
std::optional<CompletedPair> complete_pair(const std::filesystem::path& folder, const std::filesystem::path& lender);

}  // namespace datscope::tools
