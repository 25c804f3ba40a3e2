#include "tools/ace/sql_removal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libdat/support/text.hpp"
#include "tools/ace/sql_verbs.hpp"

namespace datscope::tools {
namespace {

class RemovalReader {
public:
    explicit RemovalReader(SqlCursor& in) : in_(in), line_(in.token().line) {}

    bool read() {
        if (in_.take("delete")) {
            read_delete();
        } else if (in_.take("truncate")) {
            verb_ = "TRUNCATE";
            in_.take("table");
            read_tables_to_empty();
        } else if (in_.take("drop") && (in_.take("table") || in_.take("tables"))) {
            verb_ = "DROP TABLE";
            if (in_.take("if")) in_.take("exists");
            read_tables_to_empty();
        }
        return is_sound_;
    }

private:
    using Test = SqlComparison::Test;

    /// Where the statement stops short or runs into the next one, it is damaged. Anything else may well be SQL.
    bool give_up(std::string_view expected) {
        const SqlToken& token = in_.token();
        if (in_.is_at_end() || token.is(')') ||
            (token.kind == SqlToken::Kind::word && is_sql_verb(token.text) && !token.is("select"))) {
            is_sound_ = false;
            in_.complain(line_, "statement", expected);
            return false;
        }
        return decline(fmt::format("'{}'", in_.shown_token()));
    }

    bool decline(std::string_view part) {
        in_.visitor().unsupported(line_, fmt::format("{} with {}", verb_, part));
        return false;
    }

    bool is_within(std::size_t count, std::size_t limit, std::string_view what) {
        if (count <= limit) return true;
        in_.lexer().fail({Cause::over_limit, fmt::format("the DELETE has more than {} {}; split it", limit, what)},
                         line_);
        return false;
    }

    void read_tables_to_empty() {
        std::vector<const SqlTable*> tables;
        do {
            const SqlTable* table = in_.take_table();
            if (table != nullptr && std::ranges::count(tables, table) == 0) tables.push_back(table);
        } while (in_.take(','));
        if (tables.empty()) return;
        // MySQL takes these and does nothing about them.
        if (!in_.take("restrict")) in_.take("cascade");
        if (!in_.is_complete() && !give_up("a semicolon")) return;
        for (const SqlTable* table : tables) in_.visitor().empty_table(*table);
    }

    void read_delete() {
        for (const std::string_view word : {"low_priority", "quick", "ignore"}) in_.take(word);
        const bool names_one_table = in_.take("from");
        const SqlTable* table = names_one_table ? in_.take_table() : nullptr;
        if (table == nullptr) {
            const bool has_more_tables = !names_one_table || in_.token().is(',') || in_.token().is("using");
            if (has_more_tables && in_.finds_table_before("where"))
                in_.visitor().unsupported(line_, "DELETE with a list of tables");
            return;
        }
        SqlDelete statement{*table, line_, {}};
        if (in_.take("where") && !read_where(statement)) return;
        if (in_.is_complete() || give_up("a semicolon")) in_.visitor().delete_rows(std::move(statement));
    }

    /// With nothing but AND, brackets change nothing and need only be counted.
    bool read_where(SqlDelete& statement) {
        std::uint64_t depth = 0;
        do {
            while (in_.take('(')) ++depth;
            if (!read_comparison(statement.table, statement.where.emplace_back())) return false;
            if (!is_within(statement.where.size(), SqlDelete::max_comparisons, "comparisons")) return false;
            while (depth > 0 && in_.take(')')) --depth;
        } while (in_.take("and"));
        return depth == 0 || give_up("a closing bracket");
    }

    bool is_at_name() const {
        const SqlToken& token = in_.token();
        if (token.kind != SqlToken::Kind::word || token.text.empty() || token.is("true") || token.is("false"))
            return false;
        return token.text.front() > '9';
    }

    bool read_comparison(const SqlTable& table, SqlComparison& comparison) {
        std::string name;
        const bool is_mirrored = !is_at_name();
        if (is_mirrored && !(read_number(comparison) && read_test(comparison, true))) return false;
        do {
            if (!is_at_name()) return give_up("a column");
            name = in_.token().text;
            in_.advance();
        } while (in_.take('.'));
        if (!is_mirrored && !read_test_and_numbers(comparison)) return false;

        const auto is_named = [&](std::string_view column) { return is_same_sql_word(column, name); };
        const auto found = std::ranges::find_if(table.columns, is_named);
        comparison.column = static_cast<std::size_t>(found - table.columns.begin());
        if (found != table.columns.end()) return true;
        in_.visitor().damaged(line_,
                              {Cause::bad_input, fmt::format("{} has no column '{}'", table.name, excerpt(name))},
                              SqlLoss::rest_of_statement);
        return false;
    }

    bool read_test_and_numbers(SqlComparison& comparison) {
        if (!in_.take("in")) return read_test(comparison, false) && read_number(comparison);
        if (!in_.take('(')) return give_up("a list in brackets");
        do {
            if (!read_number(comparison)) return false;
        } while (in_.take(','));
        std::ranges::sort(comparison.numbers);
        return in_.take(')') || give_up("a closing bracket");
    }

    /// `is_mirrored` if the column is on the right.
    bool read_test(SqlComparison& comparison, bool is_mirrored) {
        if (in_.take('=')) return true;
        if (in_.token().is(';') || in_.token().is(')')) return decline("a condition that compares nothing");
        comparison.test = Test::unequal;
        if (in_.take('!')) return in_.take('=') || give_up("'='");
        const bool is_less = in_.take('<');
        if (is_less && in_.take('>')) return true;
        if (!is_less && !in_.take('>')) return give_up("a comparison");
        if (in_.take('='))
            comparison.test = is_less != is_mirrored ? Test::at_most : Test::at_least;
        else
            comparison.test = is_less != is_mirrored ? Test::less : Test::greater;
        return true;
    }

    bool read_number(SqlComparison& comparison) {
        in_.take_constant(value_);
        if (value_.form == SqlValue::Form::expression) return give_up("a number");
        if (!value_.number) return decline(fmt::format("'{}'", excerpt(value_.text)));
        comparison.numbers.push_back(*value_.number);
        return is_within(++numbers_, SqlDelete::max_numbers, "numbers");
    }

    SqlCursor& in_;
    std::uint64_t line_;
    std::string_view verb_ = "DELETE";
    SqlValue value_;
    std::size_t numbers_ = 0;
    bool is_sound_ = true;
};

}  // namespace

bool read_sql_removal(SqlCursor& in) {
    return RemovalReader(in).read();
}

}  // namespace datscope::tools
