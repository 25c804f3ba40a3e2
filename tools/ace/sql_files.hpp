// Which files of SQL some paths stand for, and in which order (docs/model/server.md 5).
#pragma once

#include <span>
#include <string>
#include <vector>

#include "datscope/dat/problem.hpp"

namespace datscope::tools {

struct SqlFile {
    std::string path;           ///< The given one, and for a folder then the rest, with '/' between its parts.
    bool is_in_folder = false;  ///< Otherwise the user named it.
    std::string obstacle = {};  ///< Why it is not to be opened, if so. It may then be a folder that cannot be listed.
};

/// Whether it ends in .sql or .sql.zst, in any letter case.
bool is_sql_file_name(std::string_view name);

/// A folder stands for its files of SQL at any depth, in byte order of their paths. Links are followed, but within one
/// given path no folder is entered twice. Fails if a path does not exist, or is a folder without such files.
Result<std::vector<SqlFile>> find_sql_files(std::span<const std::string> paths, std::size_t max_files);

}  // namespace datscope::tools
