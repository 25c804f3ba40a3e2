// One statement of ACE's world data: the rows that it adds or removes, by column (docs/model/server.md 5.3).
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
    enum class Form : std::uint8_t {
        word,  ///< A number without quotes, NULL or DEFAULT, among others.
        string,
        expression,  ///< Such as NOW() or @id. Only its first token is kept.
    };

    Form form = Form::word;
    std::string text;              ///< Of a string, its bytes. Otherwise as written, in lower case.
    std::optional<double> number;  ///< Of a number in any form, quoted or not, of True and False, and of a bit.

    bool is(std::string_view word) const { return form == Form::word && text == word; }
};

struct SqlTable {
    std::string_view name;
    std::span<const std::string_view> columns;  ///< In the order of an INSERT without a list.
};

/// The head of an INSERT or a REPLACE.
struct SqlInsert {
    enum class IfTaken : std::uint8_t { fail, skip_row, replace_row };

    const SqlTable& table;
    std::uint64_t line;
    IfTaken if_taken;  ///< What is to happen when a row's key is.
    std::span<const std::string> columns;
};

struct SqlRow {
    const SqlTable& table;
    std::uint64_t line;  ///< Of its opening bracket.
    std::span<const std::string> columns;
    std::span<const SqlValue> values;  ///< One for each column.

    /// Null if the statement does not give that column.
    const SqlValue* value_of(std::string_view column) const;
};

struct SqlComparison {
    enum class Test : std::uint8_t { among, unequal, less, at_most, greater, at_least };

    std::size_t column = 0;  ///< A position in `SqlTable::columns`.
    Test test = Test::among;
    std::vector<double> numbers;  ///< Ascending. Only IN has more than one.
};

struct SqlDelete {
    static constexpr std::size_t max_comparisons = 1000;
    static constexpr std::size_t max_numbers = 1'000'000;

    const SqlTable& table;
    std::uint64_t line;
    std::vector<SqlComparison> where;  ///< All must hold.
};

/// What is not read because of some damage.
enum class SqlLoss : std::uint8_t {
    nothing,
    stray_text,  ///< Up to a semicolon or an INSERT.
    row,
    rest_of_statement,
    rest_of_file,
};

/// What to do with the statements on some tables. Those on any other are passed over.
struct SqlVisitor {
    static constexpr std::size_t max_columns = 1000;

    std::span<const SqlTable> tables;
    std::function<void(const SqlRow&)> row;  ///< Of an INSERT or a REPLACE.
    /// A statement that changes rows in another way, such as UPDATE, or INSERT with SELECT, SET or ON DUPLICATE KEY.
    /// `form` names it for a message.
    std::function<void(std::uint64_t line, std::string_view form)> unsupported;
    /// Reading goes on after it.
    std::function<void(std::uint64_t line, Problem, SqlLoss)> damaged;

    // Give both or neither. They come before and after a statement's rows; the second only if it ends as it should.
    std::function<void(const SqlInsert&)> begin_insert = nullptr;
    std::function<void()> end_insert = nullptr;

    // Give both or neither. Without them DELETE, DROP TABLE and TRUNCATE are passed over, whatever their form.
    std::function<void(SqlDelete)> delete_rows = nullptr;
    std::function<void(const SqlTable&)> empty_table = nullptr;

    /// Whether it is damage if the file is cut off within a statement that is passed over.
    bool needs_whole_file = false;
};

/// Reads up to and including the next semicolon. False at the end of the input; fails only if the input itself does.
Result<bool> read_sql_statement(SqlLexer& lexer, const SqlVisitor& visitor);

}  // namespace datscope::tools
