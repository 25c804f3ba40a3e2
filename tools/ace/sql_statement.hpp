// One statement of ACE's world data: the rows that it adds, by column (docs/model/ecosystem.md 1.4).
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/ace/sql_lexer.hpp"

namespace datscope::tools {

struct SqlValue {
    std::string text;              ///< Of a string, its bytes. Otherwise as written, in lower case.
    std::optional<double> number;  ///< Of a number in any form, quoted or not, of True and False, and of a bit.
};

struct SqlTable {
    std::string_view name;
    std::span<const std::string_view> columns;  ///< In lower case, and in the order of an INSERT without a list.
};

struct SqlRow {
    const SqlTable& table;
    std::uint64_t line;  ///< Of its opening bracket.
    std::span<const std::string> columns;
    std::span<const SqlValue> values;  ///< One for each column.

    /// Null if the statement does not give that column.
    const SqlValue* value_of(std::string_view column) const;
};

/// What to do with the statements on some tables. Those on any other are passed over.
struct SqlVisitor {
    static constexpr std::size_t max_columns = 1000;

    std::span<const SqlTable> tables;
    std::function<void(const SqlRow&)> row;  ///< Of an INSERT or a REPLACE.
    /// A statement that changes rows in another way: UPDATE, and INSERT with SELECT, SET or ON DUPLICATE KEY.
    std::function<void(std::uint64_t line)> unsupported;
    /// A row that cannot be read, or the rest of a statement. Reading goes on after it.
    std::function<void(std::uint64_t line, Problem)> damaged;
};

/// Reads up to and including the next semicolon. False at the end of the input; fails only if the input itself does.
Result<bool> read_sql_statement(SqlLexer& lexer, const SqlVisitor& visitor);

}  // namespace datscope::tools
