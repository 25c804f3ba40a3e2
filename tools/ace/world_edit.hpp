// What a statement asks of the world's tables: read on any thread, and applied in its turn.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "tools/ace/world_reader.hpp"
#include "tools/ace/world_schema.hpp"

namespace datscope::tools {

/// Past any of them the reading fails. The public world has 2 million rows in 113,251 files.
struct WorldSqlLimits {
    std::size_t files = 2'000'000;
    std::size_t rows = 20'000'000;                       ///< In the nine tables at one time, or in one statement.
    std::size_t name_size = 4096;                        ///< In bytes, of a class name or of string 1.
    std::size_t size_of_names = std::size_t{256} << 20;  ///< Of all those, likewise.
    std::uint64_t comparisons_by_deletes = 200'000'000;  ///< Of a row's value with a number or a list, in all.
};

struct RowsToAdd {
    WorldTableId table = WorldTableId::weenie;
    SqlInsert::IfTaken if_taken = SqlInsert::IfTaken::fail;
    std::vector<std::uint32_t> words;  ///< Row after row, each with its source.
    std::vector<std::string> names;    ///< One for each row that has a name.
};

struct RowsToDelete {
    WorldTableId table = WorldTableId::weenie;
    RowSource source;
    std::vector<SqlComparison> where;  ///< Only of numeric columns.
};

struct TableToEmpty {
    WorldTableId table = WorldTableId::weenie;
};

/// A `Problem` ends the reading, and names its file.
using WorldEdit = std::variant<RowsToAdd, RowsToDelete, TableToEmpty, SqlComplaint, Problem>;

/// Whether its text is kept: that of a weenie, and of string property 1.
inline bool row_has_name(WorldTableId table, RowWords row) {
    return table == WorldTableId::weenie || (table == WorldTableId::strings && row[1] == 1);
}

}  // namespace datscope::tools
