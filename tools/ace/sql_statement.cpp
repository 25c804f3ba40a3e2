#include "tools/ace/sql_statement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "libdat/support/text.hpp"

namespace datscope::tools {
namespace {

constexpr std::array verbs{"insert",  "replace", "update",     "delete", "truncate", "create",    "drop",
                           "alter",   "rename",  "lock",       "unlock", "set",      "use",       "start",
                           "begin",   "commit",  "rollback",   "select", "call",     "delimiter", "end",
                           "prepare", "execute", "deallocate", "flush",  "grant",    "analyze",   "optimize"};

std::optional<double> number_in(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    double number = 0;
    if (text.starts_with("0x")) {
        const std::optional<std::uint32_t> hex = parse_hex(text);
        if (!hex) return std::nullopt;
        number = *hex;
    } else if (text == "true" || text == "false") {
        number = text == "true" ? 1 : 0;
    } else {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
    }
    return is_negative ? -number : number;
}

class StatementReader {
public:
    StatementReader(SqlLexer& lexer, const SqlVisitor& visitor)
        : lexer_(lexer), visitor_(visitor), token_(lexer.next()) {}

    Result<bool> read() {
        const std::uint64_t line = token_.line;
        bool is_sound = is_at_end() || std::ranges::any_of(verbs, [&](const char* verb) { return token_.is(verb); });
        if (!is_sound)
            visitor_.damaged(
                line, {Cause::bad_input, fmt::format("SQL: no statement begins with '{}'", excerpt(token_.text))});
        if (take("update")) read_update(line);
        // An INSERT is looked for throughout, so that stray text or a lost semicolon before it hides no row.
        for (bool is_first = token_.is("insert") || token_.is("replace"); !is_at_end(); is_first = false) {
            const SqlToken word = advance();
            const SqlTable* table = word.is("insert") || word.is("replace") ? take_table() : nullptr;
            if (table == nullptr) continue;
            if (!is_first && std::exchange(is_sound, false))
                visitor_.damaged(
                    word.line,
                    {Cause::bad_input, "SQL: this INSERT is inside another statement, as when a semicolon is lost"});
            read_insert(*table, word.line);
        }
        if (const std::optional<Problem>& problem = lexer_.problem()) {
            if (lexer_.problem_line() == 0) return failure(*problem);
            visitor_.damaged(lexer_.problem_line(), *problem);
        }
        return token_.kind != SqlToken::Kind::end;
    }

private:
    bool is_at_end() const {
        return token_.kind == SqlToken::Kind::end || (token_.kind == SqlToken::Kind::symbol && token_.is(";"));
    }
    SqlToken advance() { return is_at_end() ? SqlToken() : std::exchange(token_, lexer_.next()); }

    bool take(std::string_view word_or_symbol) {
        if (!token_.is(word_or_symbol)) return false;
        advance();
        return true;
    }

    /// Null if it is none of the visitor's.
    const SqlTable* take_table() {
        for (const char* word : {"or", "replace", "low_priority", "delayed", "high_priority", "ignore", "into"})
            take(word);
        std::string name = lower_case(advance().text);
        if (take(".")) name = lower_case(advance().text);
        const auto found = std::ranges::find(visitor_.tables, name, &SqlTable::name);
        return found == visitor_.tables.end() ? nullptr : &*found;
    }

    /// Nothing if the lexer has a complaint of its own.
    void complain(std::uint64_t line, std::string_view part, std::string_view expected) const {
        if (lexer_.problem()) return;
        visitor_.damaged(
            line,
            token_.kind == SqlToken::Kind::end
                ? Problem{Cause::truncated, fmt::format("the file ends inside the {} that begins here", part)}
                : Problem{Cause::bad_input,
                          fmt::format("SQL: expected {}, found '{}' on line {}; the rest of the statement is not read",
                                      expected, excerpt(token_.text), token_.line)});
    }

    bool read_columns(std::vector<std::string>& columns) {
        do {
            if (token_.kind == SqlToken::Kind::symbol || is_at_end()) return false;
            columns.push_back(lower_case(advance().text));
        } while (columns.size() < SqlVisitor::max_columns && take(","));
        return take(")");
    }

    /// Anything that is no constant, such as NOW() or @id, has only its first word as its text.
    SqlValue read_value() {
        std::string sign;
        if (token_.is("-") || token_.is("+")) sign = advance().text;
        take("_binary");
        const bool is_bits = take("b");
        SqlValue value;
        if (!token_.is(",") && !token_.is(")") && !token_.is("(")) {
            const SqlToken constant = advance();
            value.text = sign + constant.text;
            const bool is_bit = constant.kind == SqlToken::Kind::string && constant.text.size() == 1 &&
                                static_cast<unsigned char>(constant.text[0]) <= 1;
            value.number = is_bit ? constant.text[0] : number_in(lower_case(value.text));
            if (is_bits && value.number > 1) value.number.reset();
        }
        for (std::uint64_t depth = 0; !is_at_end() && (depth > 0 || !(token_.is(",") || token_.is(")"))); advance()) {
            value.number.reset();
            if (token_.is("(")) ++depth;
            if (token_.is(")")) --depth;
        }
        return value;
    }

    bool read_row(const SqlTable& table, std::span<const std::string> columns) {
        const std::uint64_t line = token_.line;
        std::vector<SqlValue> values;
        const bool is_open = take("(");
        while (is_open && values.size() < SqlVisitor::max_columns && (values.empty() || take(",")))
            values.push_back(read_value());
        if (!is_open || !take(")")) {
            complain(line, "row", is_open ? "the row's closing bracket" : "a row in brackets");
            return false;
        }
        if (values.size() == columns.size()) {
            visitor_.row({table, line, columns, values});
        } else {
            visitor_.damaged(line, {Cause::bad_input, fmt::format("SQL: a row of {} has {} values for {} columns",
                                                                  table.name, values.size(), columns.size())});
        }
        return true;
    }

    /// A join can bring in a table anywhere before SET.
    void read_update(std::uint64_t line) {
        while (!is_at_end() && !token_.is("set")) {
            if (take_table() != nullptr) return visitor_.unsupported(line);
        }
    }

    void read_insert(const SqlTable& table, std::uint64_t line) {
        std::vector<std::string> columns;
        if (take("(") && !read_columns(columns)) return complain(line, "statement", "a list of columns");
        if (columns.empty()) columns.assign(table.columns.begin(), table.columns.end());
        if (token_.is("select") || token_.is("set") || token_.is("(")) return visitor_.unsupported(line);
        if (!take("values") && !take("value")) return complain(line, "statement", "VALUES");
        do {
            if (!read_row(table, columns)) return;
        } while (take(","));
        if (token_.is("on") || token_.is("as")) return visitor_.unsupported(token_.line);
        if (!is_at_end() && !token_.is("insert") && !token_.is("replace"))
            complain(token_.line, "statement", "a comma or a semicolon");
    }

    SqlLexer& lexer_;
    const SqlVisitor& visitor_;
    SqlToken token_;
};

}  // namespace

const SqlValue* SqlRow::value_of(std::string_view column) const {
    const auto found = std::ranges::find(columns, column);
    return found == columns.end() ? nullptr : &values[static_cast<std::size_t>(found - columns.begin())];
}

Result<bool> read_sql_statement(SqlLexer& lexer, const SqlVisitor& visitor) {
    return StatementReader(lexer, visitor).read();
}

}  // namespace datscope::tools
