// ACE's world data as people have it: folders of SQL and dumps, applied in order (docs/model/server.md 5).
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/dat/problem.hpp"
#include "datscope/physics/server_rows.hpp"
#include "datscope/physics/survey.hpp"

namespace datscope::tools {

/// A statement that had no effect or stands in another, stray text, or a file that cannot be read to its end.
struct SqlComplaint {
    enum class Kind : std::uint8_t { damaged, unsupported, duplicate_key };

    Kind kind = Kind::damaged;
    RowSource source;
    /// What is wrong and what became of the statement, without the file and line. It starts in lower case and has no
    /// full stop.
    std::string message;
    // Of a duplicate_key, as far as its table has them. A link's guid is its parent's.
    std::optional<std::uint32_t> guid;
    std::optional<std::uint32_t> wcid;
};

struct WorldReading {
    static constexpr std::size_t max_complaints = 10'000;

    ServerRows rows;  ///< Every list of rows is in the order of its keys.
    /// Of each of the nine tables, once all is applied. The names are literals.
    std::map<std::string_view, std::uint64_t> row_counts;
    std::vector<SqlComplaint> complaints;  ///< In the order of reading.
    std::uint64_t further_complaints = 0;  ///< Beyond `max_complaints`.
};

/// Each path is a file, "-" for standard input, or a folder whose *.sql files are read. The result does not depend on
/// `options.jobs`. Progress is in files, or in MB if there is only one. Fails if a path cannot be read at all, if a
/// folder has no such file, or past a limit.
Result<WorldReading> read_world_sql(std::span<const std::string> paths, const SurveyOptions& options);

}  // namespace datscope::tools
