// The nine tables, and what each statement does to them (docs/model/server.md 5.3).
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "tools/ace/world_edit.hpp"
#include "tools/ace/world_table.hpp"

namespace datscope::tools {

class WorldDatabase {
public:
    /// `files` are those that the edits' sources count.
    WorldDatabase(std::vector<std::string> files, const WorldSqlLimits& limits);

    /// Fails past a limit, or if the edit is itself a problem.
    Result<void> apply(WorldEdit edit);

    /// Leaves the tables empty.
    WorldReading finish() &&;

private:
    WorldTable& table(WorldTableId id) { return tables_[static_cast<std::size_t>(id)]; }

    Result<void> add_rows(RowsToAdd& rows);
    Result<void> delete_rows(const RowsToDelete& rows);
    void delete_dependants(WorldTableId parent, std::uint32_t owner);
    Result<void> check_size(RowSource source) const;

    std::string where(RowSource source) const;
    SqlComplaint duplicate_key(const WorldSchema& schema, RowWords row, RowWords earlier) const;
    void complain(SqlComplaint complaint);

    WorldSqlLimits limits_;
    std::deque<WorldTable> tables_;  ///< In the order of `WorldTableId`.
    WorldReading reading_;
    std::uint64_t comparisons_ = 0;
};

}  // namespace datscope::tools
