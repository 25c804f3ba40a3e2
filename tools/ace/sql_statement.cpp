#include "tools/ace/sql_statement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tools/ace/sql_cursor.hpp"
#include "tools/ace/sql_removal.hpp"
#include "tools/ace/sql_verbs.hpp"

namespace datscope::tools {
namespace {

class StatementReader {
public:
    StatementReader(SqlLexer& lexer, const SqlVisitor& visitor) : visitor_(visitor), in_(lexer, visitor) {}

    Result<bool> read() {
        const std::uint64_t line = in_.token().line;
        is_sound_ = in_.is_at_end() || (in_.token().kind == SqlToken::Kind::word && is_sql_verb(in_.token().text));
        if (!is_sound_) {
            visitor_.damaged(line, {Cause::bad_input, fmt::format("no statement begins with '{}'", in_.shown_token())},
                             SqlLoss::stray_text);
        } else if (is_at_insert()) {
            read_insert(true);
        } else if (in_.take("update")) {
            // A join can bring in a table anywhere before SET.
            if (in_.finds_table_before("set")) visitor_.unsupported(line, "UPDATE");
        } else if (visitor_.delete_rows) {
            is_sound_ = read_sql_removal(in_);
        }
        read_remainder(line);

        if (const std::optional<Problem>& problem = in_.lexer().problem()) {
            if (in_.lexer().problem_line() == 0) return failure(*problem);
            visitor_.damaged(in_.lexer().problem_line(), *problem, SqlLoss::rest_of_file);
        }
        return in_.token().kind != SqlToken::Kind::end;
    }

private:
    bool is_at_insert() const { return in_.token().is("insert") || in_.token().is("replace"); }

    /// Stray text or a lost semicolon hides no row. It is no ground to delete any, though.
    void read_remainder(std::uint64_t first_line) {
        const SqlToken& token = in_.token();
        std::uint64_t depth = 0, bracket_line = 0;
        bool has_values = false;
        while (!in_.is_at_end()) {
            const std::uint64_t line = token.line;
            if (token.is('(') && depth++ == 0) bracket_line = line;
            if (token.is(')') && depth > 0) --depth;
            const bool is_values = depth == 0 && (token.is("values") || token.is("value"));
            has_values = has_values || is_values;
            must_go_on_ = is_values || token.is(',');
            if (is_at_insert()) {
                read_insert(false);
            } else if (visitor_.delete_rows && in_.take("delete")) {
                if (in_.take("from") && in_.take_table() != nullptr)
                    complain_of_inner(line, "DELETE", SqlLoss::rest_of_statement);
            } else if (token.kind == SqlToken::Kind::string) {
                pass_string();
            } else if (depth > 0) {
                in_.advance_quickly();
            } else {
                in_.advance();
            }
        }
        if (!visitor_.needs_whole_file || !is_sound_ || token.is(';') || (depth == 0 && !must_go_on_)) return;
        const bool is_in_row = depth > 0 && has_values;
        in_.complain(is_in_row ? bracket_line : first_line, is_in_row ? "row" : "statement", "more");
    }

    /// After a stray apostrophe, all up to the next one is taken for a string, rows included.
    void pass_string() {
        constexpr std::array may_follow{"where", "and",   "or",   "as",      "on",   "from", "order",
                                        "group", "limit", "like", "in",      "is",   "then", "else",
                                        "end",   "when",  "not",  "collate", "using"};
        const std::uint64_t line = in_.token().line, end = in_.lexer().bytes_read();
        in_.advance();
        const SqlToken& next = in_.token();
        if (next.kind != SqlToken::Kind::word || in_.lexer().bytes_read() - next.text.size() != end) return;
        if (std::ranges::any_of(may_follow, [&](std::string_view word) { return next.is(word); })) return;
        if (!std::exchange(is_sound_, false)) return;
        visitor_.damaged(line,
                         {Cause::bad_input, fmt::format("a string that begins here runs into '{}', as when an "
                                                        "apostrophe is not doubled; rows after it may be lost",
                                                        in_.shown_token())},
                         SqlLoss::rest_of_statement);
    }

    void complain_of_inner(std::uint64_t line, std::string_view verb, SqlLoss loss) const {
        visitor_.damaged(
            line,
            {Cause::bad_input, fmt::format("this {} is inside another statement, as when a semicolon is lost", verb)},
            loss);
    }

    /// SQLite's OR REPLACE and OR IGNORE are taken too.
    SqlInsert::IfTaken read_verb_and_options() {
        bool replaces = in_.token().is("replace");
        in_.advance();
        in_.take("or");
        replaces = in_.take("replace") || replaces;
        for (const std::string_view word : {"low_priority", "delayed", "high_priority"}) in_.take(word);
        const bool ignores = in_.take("ignore");
        in_.take("into");
        return replaces  ? SqlInsert::IfTaken::replace_row
               : ignores ? SqlInsert::IfTaken::skip_row
                         : SqlInsert::IfTaken::fail;
    }

    bool read_columns(std::vector<std::string>& columns) {
        do {
            if (in_.token().kind == SqlToken::Kind::symbol || in_.is_at_end()) return false;
            columns.emplace_back(in_.token().text);
            in_.advance();
        } while (columns.size() < SqlVisitor::max_columns && in_.take(','));
        return in_.take(')');
    }

    void read_value(SqlValue& value) {
        in_.take_constant(value);
        const SqlToken& token = in_.token();
        for (std::uint64_t depth = 0; (depth > 0 || !(token.is(',') || token.is(')'))) && !in_.is_at_end();
             in_.advance()) {
            value.form = SqlValue::Form::expression;
            value.number.reset();
            if (token.is('(')) ++depth;
            if (token.is(')')) --depth;
        }
    }

    bool read_row(const SqlTable& table, std::span<const std::string> columns) {
        const std::uint64_t line = in_.token().line;
        const bool is_open = in_.take('(');
        std::size_t count = 0;
        while (is_open && count < SqlVisitor::max_columns && (count == 0 || in_.take(','))) {
            if (count == values_.size()) values_.emplace_back();
            read_value(values_[count++]);
        }
        if (!is_open || !in_.take(')')) {
            in_.complain(line, "row", is_open ? "the row's closing bracket" : "a row in brackets");
            return false;
        }
        if (count == columns.size()) {
            visitor_.row({table, line, columns, std::span(values_).first(count)});
        } else {
            visitor_.damaged(line,
                             {Cause::bad_input, fmt::format("a row of {} has {} values for {} columns", table.name,
                                                            count, columns.size())},
                             SqlLoss::row);
        }
        return true;
    }

    /// Whether the INSERT goes on with one of these words, which make it a form that is not read.
    bool declines(std::uint64_t line, std::initializer_list<std::string_view> words) const {
        const auto found = std::ranges::find_if(words, [&](std::string_view word) { return in_.token().is(word); });
        if (found != words.end()) visitor_.unsupported(line, fmt::format("INSERT with {}", *found));
        return found != words.end();
    }

    void read_insert(bool is_first) {
        const std::uint64_t line = in_.token().line;
        const SqlInsert::IfTaken if_taken = read_verb_and_options();
        const SqlTable* table = in_.take_table();
        must_go_on_ = is_first && table == nullptr;
        if (table == nullptr) return;
        if (!is_first && std::exchange(is_sound_, false)) complain_of_inner(line, "INSERT", SqlLoss::nothing);

        std::vector<std::string> columns;
        columns.reserve(table->columns.size());
        if (in_.take('(') && !in_.token().is("select") && !read_columns(columns))
            return in_.complain(line, "statement", "a list of columns");
        if (columns.empty()) columns.assign(table->columns.begin(), table->columns.end());
        if (in_.token().is('(')) return visitor_.unsupported(line, "INSERT with SELECT");
        if (declines(line, {"SELECT", "SET", "WITH", "TABLE", "PARTITION"})) return;
        if (!in_.take("values") && !in_.take("value")) return in_.complain(line, "statement", "VALUES");
        if (!declines(line, {"ROW"})) read_rows({*table, line, if_taken, columns});
    }

    void read_rows(const SqlInsert& insert) {
        if (visitor_.begin_insert) visitor_.begin_insert(insert);
        values_.reserve(insert.columns.size());
        do {
            if (!read_row(insert.table, insert.columns)) return;
        } while (in_.take(','));
        const SqlToken& token = in_.token();
        if (token.is("on")) return visitor_.unsupported(token.line, "INSERT with ON DUPLICATE KEY");
        if (declines(token.line, {"AS", "RETURNING"})) return;
        if (!in_.is_complete() && !is_at_insert())
            return in_.complain(token.line, "statement", "a comma or a semicolon");
        if (visitor_.end_insert) visitor_.end_insert();
    }

    const SqlVisitor& visitor_;
    SqlCursor in_;
    std::vector<SqlValue> values_;  ///< Of the latest row, and perhaps more.
    bool is_sound_ = true;          ///< Nothing has yet been said of where the statement begins or ends.
    bool must_go_on_ = false;       ///< No statement ends with the token that was last passed over.
};

}  // namespace

const SqlValue* SqlRow::value_of(std::string_view column) const {
    const auto found =
        std::ranges::find_if(columns, [&](std::string_view given) { return is_same_sql_word(given, column); });
    return found == columns.end() ? nullptr : &values[static_cast<std::size_t>(found - columns.begin())];
}

Result<bool> read_sql_statement(SqlLexer& lexer, const SqlVisitor& visitor) {
    return StatementReader(lexer, visitor).read();
}

}  // namespace datscope::tools
