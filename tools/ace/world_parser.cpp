#include "tools/ace/world_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libdat/support/text.hpp"

namespace datscope::tools {
namespace {

constexpr std::string_view statement_is_skipped = "the statement is skipped";

WorldTableId id_of_table(const SqlTable& table) {
    return static_cast<WorldTableId>(&table - world_sql_tables().data());
}

/// Gives what the value is instead, if it does not suit the column. The row has the defaults already.
const char* put_sql_value(const WorldColumn& column, const SqlValue& value, std::span<std::uint32_t> row) {
    if (column.type == WorldColumn::Type::text)
        return value.form == SqlValue::Form::string || value.number ? nullptr : "no string";
    if (value.number) {
        const std::optional<double> number = column.fitted(*value.number);
        if (!number) return "out of range";
        column.put(*number, row);
        return nullptr;
    }
    if (value.is("default") && column.fallback) return nullptr;
    if (value.is("null") && (column.may_be_null() || column.type == WorldColumn::Type::serial)) return nullptr;
    if (value.form == SqlValue::Form::expression) return "no plain number";
    // Such as 1e999, which not even a double holds.
    const bool is_like_number = value.text.find_first_of("-0123456789") == 0;
    return is_like_number ? "no number in range" : "no number";
}

}  // namespace

SqlComplaint unreadable_sql_file(std::string_view name, RowSource source, const Problem& problem) {
    std::string_view reason = problem.message;
    if (reason.starts_with(name) && reason.substr(name.size()).starts_with(": ")) reason.remove_prefix(name.size() + 2);
    return {SqlComplaint::Kind::damaged, source,
            fmt::format("it cannot be read{}: {}", source.line > 1 ? " from here on" : "", reason)};
}

WorldParser::WorldParser(TextInput input, std::uint32_t file, const WorldSqlLimits& limits)
    : input_(std::move(input)),
      file_(file),
      limits_(limits),
      visitor_{
          .tables = world_sql_tables(),
          .row = [this](const SqlRow& row) { read_row(row); },
          .unsupported = [this](std::uint64_t line, std::string_view form) { note_unsupported(line, form); },
          .damaged = [this](std::uint64_t line, const Problem& what, SqlLoss loss) { note_damage(line, what, loss); },
          .begin_insert = [this](const SqlInsert& insert) { begin_insert(insert); },
          .end_insert = [this] { end_insert(); },
          .delete_rows = [this](SqlDelete statement) { add_delete(std::move(statement)); },
          .empty_table = [this](const SqlTable& table) { add(TableToEmpty{id_of_table(table)}, 0); },
          .needs_whole_file = true} {}

Result<bool> WorldParser::read_statement(WorldEdits& edits) {
    edits_ = &edits;
    Result<bool> goes_on = read_sql_statement(lexer_, visitor_);
    insert_.reset();
    if (goes_on || bytes_read() == 0) return goes_on;
    add(unreadable_sql_file(input_.name(), source_at(input_.lines_read() + 1), goes_on.error()), 0);
    return false;
}

RowSource WorldParser::source_at(std::uint64_t line) const {
    return {file_, static_cast<std::uint32_t>(std::min<std::uint64_t>(line, UINT32_MAX))};
}

void WorldParser::add(WorldEdit edit, std::size_t further_bytes) {
    edits_->list.push_back(std::move(edit));
    edits_->bytes += sizeof(WorldEdit) + further_bytes;
}

void WorldParser::complain(SqlComplaint::Kind kind, std::uint64_t line, std::string_view what,
                           std::string_view outcome) {
    std::string message = outcome.empty() ? std::string(what) : fmt::format("{}; {}", what, outcome);
    const std::size_t size = message.size();
    add(SqlComplaint{kind, source_at(line), std::move(message)}, size);
}

void WorldParser::spoil_insert(std::uint64_t line, std::string_view what) {
    if (!std::exchange(insert_->is_spoiled, true))
        complain(SqlComplaint::Kind::damaged, line, what, "the statement adds nothing");
}

void WorldParser::note_damage(std::uint64_t line, const Problem& problem, SqlLoss loss) {
    if (problem.cause == Cause::over_limit) {
        add(Problem{problem.cause, fmt::format("{}: {}", input_.where(line), problem.message)}, 0);
    } else if (loss == SqlLoss::rest_of_file) {
        complain(SqlComplaint::Kind::damaged, line, problem.message, insert_ ? "the statement adds nothing" : "");
    } else if (insert_) {
        spoil_insert(line, problem.message);
    } else {
        complain(SqlComplaint::Kind::damaged, line, problem.message,
                 loss == SqlLoss::nothing      ? "it is read as if it stood alone"
                 : loss == SqlLoss::stray_text ? "the text is skipped up to a semicolon or an INSERT"
                                               : statement_is_skipped);
    }
    if (loss != SqlLoss::row) insert_.reset();
}

void WorldParser::note_unsupported(std::uint64_t line, std::string_view form) {
    complain(SqlComplaint::Kind::unsupported, insert_ ? insert_->line : line,
             fmt::format("this {} is not supported", form), statement_is_skipped);
    insert_.reset();
}

void WorldParser::begin_insert(const SqlInsert& insert) {
    const WorldSchema& schema = schema_of(id_of_table(insert.table));
    insert_.emplace(OpenInsert{schema, insert.line, {schema.id, insert.if_taken, {}, {}}});
    given_columns_.clear();
    for (const std::string& name : insert.columns) {
        const WorldColumn* column = schema.find(name);
        if (column == nullptr)
            return spoil_insert(insert.line, fmt::format("{} has no column '{}'", schema.name, excerpt(name)));
        if (std::ranges::count(given_columns_, column) > 0)
            return spoil_insert(insert.line, fmt::format("the column {} is named twice", column->name));
        given_columns_.push_back(column);
    }

    default_row_.assign(schema.words + WorldSchema::source_words, 0);
    default_row_[schema.words] = file_;
    for (const WorldColumn& column : schema.columns) {
        if (column.fallback) {
            column.put(*column.fallback, default_row_);
        } else if (column.is_given() && std::ranges::count(given_columns_, &column) == 0) {
            return spoil_insert(insert.line, fmt::format("the column {} of {} is not given, and has no default",
                                                         column.name, schema.name));
        }
    }
}

void WorldParser::read_row(const SqlRow& row) {
    if (insert_->is_spoiled) return;
    if (++insert_->row_count > limits_.rows) {
        return lexer_.fail({Cause::over_limit, fmt::format("the statement has more than {} rows", limits_.rows)},
                           insert_->line);
    }
    std::vector<std::uint32_t>& all_words = insert_->rows.words;
    all_words.insert(all_words.end(), default_row_.begin(), default_row_.end());
    const std::span<std::uint32_t> words = std::span(all_words).last(default_row_.size());
    words.back() = source_at(row.line).line;

    const SqlValue* text = nullptr;
    for (std::size_t i = 0; i < row.values.size(); ++i) {
        const WorldColumn& column = *given_columns_[i];
        const SqlValue& value = row.values[i];
        if (!column.is_given()) continue;
        if (const char* fault = put_sql_value(column, value, words)) {
            const char* more = value.form == SqlValue::Form::expression ? "..." : "";
            return spoil_insert(row.line, fmt::format("{} of {} is '{}{}', which is {}", column.name, row.table.name,
                                                      excerpt(value.text), more, fault));
        }
        if (!column.is_numeric()) text = &value;
    }
    if (text != nullptr && row_has_name(insert_->schema.id, words)) keep_name(*text, row.line);
}

void WorldParser::keep_name(const SqlValue& name, std::uint64_t line) {
    insert_->size_of_names += name.text.size();
    if (name.text.size() > limits_.name_size) {
        lexer_.fail({Cause::over_limit, fmt::format("a name is longer than {} bytes", limits_.name_size)}, line);
    } else if (insert_->size_of_names > limits_.size_of_names) {
        lexer_.fail({Cause::over_limit, fmt::format("the names have more than {} bytes", limits_.size_of_names)}, line);
    } else {
        insert_->rows.names.push_back(name.text);
    }
}

void WorldParser::end_insert() {
    RowsToAdd& rows = insert_->rows;
    const std::size_t bytes = rows.words.capacity() * sizeof(std::uint32_t) +
                              rows.names.capacity() * sizeof(std::string) + insert_->size_of_names;
    if (!insert_->is_spoiled && !lexer_.problem()) add(std::move(rows), bytes);
    insert_.reset();
}

void WorldParser::add_delete(SqlDelete statement) {
    const WorldSchema& schema = schema_of(id_of_table(statement.table));
    std::size_t bytes = 0;
    for (const SqlComparison& comparison : statement.where) {
        const WorldColumn& column = schema.columns[comparison.column];
        if (!column.is_numeric()) return note_unsupported(statement.line, fmt::format("DELETE by {}", column.name));
        bytes += sizeof comparison + comparison.numbers.capacity() * sizeof(double);
    }
    add(RowsToDelete{schema.id, source_at(statement.line), std::move(statement.where)}, bytes);
}

}  // namespace datscope::tools
