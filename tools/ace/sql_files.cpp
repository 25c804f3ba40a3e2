#include "tools/ace/sql_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <set>

#include "libdat/support/text.hpp"
#include "tools/ace/sql_lexer.hpp"

namespace datscope::tools {
namespace {

bool ends_in_separator(std::string_view path) {
    return path.ends_with('/') || path.ends_with(static_cast<char>(std::filesystem::path::preferred_separator));
}

/// Adds the folder's files of SQL and its folders, the last first. A folder's path ends in '/', so that it sorts as the
/// paths within it do.
std::error_code list_sql_folder(const std::string& folder, std::vector<SqlFile>& entries) {
    const auto first = static_cast<std::ptrdiff_t>(entries.size());
    std::error_code error, unused;
    for (std::filesystem::directory_iterator at(to_path(folder), error), end; !error && at != end;
         at.increment(error)) {
        const std::string path = folder + to_utf8(at->path().filename());
        if (at->is_directory(unused)) {
            entries.push_back({path + '/', true});
        } else if (is_sql_file_name(path)) {
            // Opening a pipe would wait for a writer.
            entries.push_back({path, true, at->is_other(unused) ? "it is no ordinary file" : ""});
        }
    }
    std::ranges::sort(entries.begin() + first, entries.end(), std::greater(), &SqlFile::path);
    return error;
}

/// Stops soon after `max_files`.
Result<void> add_sql_folder(const std::string& root, std::size_t max_files, std::vector<SqlFile>& files) {
    const std::size_t files_before = files.size();
    std::set<std::filesystem::path> entered;
    std::vector<SqlFile> waiting{{ends_in_separator(root) ? root : root + '/'}};
    while (!waiting.empty() && files.size() <= max_files) {
        SqlFile entry = std::move(waiting.back());
        waiting.pop_back();
        if (!ends_in_separator(entry.path)) {
            files.push_back(std::move(entry));
            continue;
        }
        std::error_code error;
        std::filesystem::path true_path = std::filesystem::canonical(to_path(entry.path), error);
        if (!error && !entered.insert(std::move(true_path)).second) continue;
        error = list_sql_folder(entry.path, waiting);
        if (!error) continue;
        if (!entry.is_in_folder) return failure(Cause::io_error, fmt::format("{}: {}", root, error.message()));
        files.push_back({entry.path, true, error.message()});
    }
    if (files.size() > files_before) return {};
    return failure(Cause::not_found, fmt::format("{}: the folder has no .sql file, at any depth", root));
}

}  // namespace

bool is_sql_file_name(std::string_view name) {
    const auto ends_in = [&](std::string_view end) {
        return name.size() >= end.size() && is_same_sql_word(name.substr(name.size() - end.size()), end);
    };
    return ends_in(".sql") || ends_in(".sql.zst");
}

Result<std::vector<SqlFile>> find_sql_files(std::span<const std::string> paths, std::size_t max_files) {
    std::vector<SqlFile> files;
    for (const std::string& path : paths) {
        std::error_code unused;
        const std::filesystem::file_type type =
            path == "-" ? std::filesystem::file_type::fifo : std::filesystem::status(to_path(path), unused).type();
        if (type == std::filesystem::file_type::not_found)
            return failure(Cause::not_found, fmt::format("{}: no such file or folder", path));
        if (type != std::filesystem::file_type::directory) {
            files.push_back({path});
        } else if (const Result<void> added = add_sql_folder(path, max_files, files); !added) {
            return failure(added.error());
        }
        if (files.size() > max_files) {
            return failure(Cause::over_limit,
                           fmt::format("{}: there are more than {} files of SQL; name fewer", path, max_files));
        }
    }
    return files;
}

}  // namespace datscope::tools
