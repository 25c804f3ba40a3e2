#include "tools/places/place_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libdat/support/text.hpp"
#include "tools/ace/sql_files.hpp"
#include "tools/ace/sql_statement.hpp"
#include "tools/ace/sql_verbs.hpp"

namespace datscope::tools {
namespace {

constexpr auto instance_columns = std::to_array<std::string_view>(
    {"guid", "landblock", "weenie_class_id", "obj_cell_id", "origin_x", "origin_y", "origin_z", "angles_w", "angles_x",
     "angles_y", "angles_z", "is_link_child", "last_modified"});
constexpr auto position_columns =
    std::to_array<std::string_view>({"id", "object_id", "position_type", "obj_cell_id", "origin_x", "origin_y",
                                     "origin_z", "angles_w", "angles_x", "angles_y", "angles_z"});
constexpr std::array<SqlTable, 2> tables_of_places{
    {{"landblock_instance", instance_columns}, {"weenie_properties_position", position_columns}}};

/// A table's border, a comment in the manner of scripts or C++, or a heading. Every place has a digit, so a line
/// without one is a heading if it comes before the first place.
bool is_remark(std::string_view line, bool before_first_place) {
    if (line.find_first_not_of(" \t+-=|,;") == std::string_view::npos) return true;
    return line.starts_with('#') || line.starts_with("--") || line.starts_with("//") ||
           (before_first_place && line.find_first_of("0123456789") == std::string_view::npos);
}

/// The head of an INSERT that someone has kept as a heading over a list: no rows follow its columns.
bool is_bare_heading(std::string_view text) {
    const std::string lower = lower_case(text);
    const std::size_t line_end = lower.find('\n');
    const std::size_t next = lower.find_first_not_of(" \t\n", line_end);
    if (!lower.starts_with("insert ") || next == std::string::npos) return false;
    const auto goes_on_with = [&](std::string_view start) { return lower.compare(next, start.size(), start) == 0; };
    return lower[lower.find_last_not_of(" \t\n", line_end)] == ')' && lower.find("value") > line_end &&
           std::ranges::none_of(std::array{"value", "select", "(", "/*", "-- "}, goes_on_with);
}

std::optional<std::uint32_t> id_in(const SqlValue* value) {
    const double number = value != nullptr ? value->number.value_or(-1) : -1;
    if (!(number >= 0 && number <= UINT32_MAX && number == std::floor(number))) return std::nullopt;
    return static_cast<std::uint32_t>(number);
}

/// The row's place as a line that leaves no doubt, so that it gets all that a pasted one does.
Result<std::string> teleloc_of_row(const SqlRow& row) {
    std::string line = "@teleloc";
    for (const std::string_view column : std::span(position_columns).subspan(3)) {
        const SqlValue* value = row.value_of(column);
        if (value == nullptr && column.starts_with("angles")) break;
        if (value == nullptr) return failure(Cause::bad_input, fmt::format("SQL: the row has no column {}", column));
        if (!value->number || (column == "obj_cell_id" && !id_in(value))) {
            return failure(Cause::bad_input, fmt::format("SQL: {} is '{}', which is no {}", column,
                                                         excerpt(value->text), value->number ? "cell id" : "number"));
        }
        line += column == "obj_cell_id" ? fmt::format(" 0x{:08X}", *id_in(value))
                                        : fmt::format("{} {}", column == "angles_w" ? " wxyz" : "", *value->number);
    }
    return line;
}

class PlaceFileReader {
public:
    PlaceFileReader(TextInput& input, const World& world, const PlaceSetting& setting, const PlaceVisit& visit)
        : input_(input), world_(world), setting_(setting), visit_(visit), lexer_(input) {}

    Result<PlaceFileTally> read() {
        while (true) {
            const Result<bool> goes_on = read_next();
            if (!goes_on) return failure(goes_on.error());
            if (!*goes_on) return tally_;
        }
    }

private:
    void give(const PlaceOrigin& origin, Result<PastedPlace> place) {
        ++given_;
        visit_(origin, std::move(place));
    }

    void read_row(const SqlRow& row) {
        ++tally_.rows;
        const SqlValue* cell = row.value_of("obj_cell_id");
        if (row.table.name == "weenie_properties_position" && cell != nullptr && cell->number == 0) {
            ++tally_.rows_without_cell;
            return;
        }
        give({row.line, id_in(row.value_of("guid")).value_or(0)},
             teleloc_of_row(row).and_then([&](const std::string& line) { return read_place(world_, line, setting_); }));
    }

    Result<bool> read_statement() {
        has_had_sql_ = true;
        const auto unsupported = [this](std::uint64_t line, std::string_view) {
            if (tally_.unsupported++ == 0) tally_.first_unsupported_line = line;
        };
        const auto damaged = [this](std::uint64_t line, Problem problem, SqlLoss loss) {
            if (loss != SqlLoss::rest_of_file) problem.message.insert(0, "SQL: ");
            if (loss == SqlLoss::rest_of_statement) problem.message += "; the rest of the statement is not read";
            give({line}, failure(std::move(problem)));
        };
        Result<bool> goes_on = read_sql_statement(
            lexer_, {tables_of_places, [this](const SqlRow& row) { read_row(row); }, unsupported, damaged});
        lexer_.release_input();
        return goes_on;
    }

    /// Without its semicolon, a statement in a list would silently take all the places after it.
    Result<bool> read_statement_of_list() {
        const std::uint64_t line = input_.lines_read() + 1, given_before = given_;
        const bool is_list = !has_had_sql_ || given_ > tally_.rows;
        const Result<bool> goes_on = read_statement();
        if (goes_on && !*goes_on && is_list && given_ == given_before) {
            give({line},
                 failure(Cause::bad_input, "SQL: this statement has no semicolon, so no line after it is read"));
        }
        return goes_on;
    }

    Result<bool> read_line() {
        const auto read = [&](const TextLine& line) -> Result<void> {
            if (is_remark(line.text, given_ == 0) || begins_sql_statement(line.text)) return {};
            const std::optional<SpawnLine> spawn = read_spawn_line(line.text);
            give({line.number, spawn ? spawn->guid : 0, spawn},
                 read_place(world_, spawn ? spawn->place : line.text, setting_));
            return {};
        };
        return input_.take_line(read, [&](const BadLine& line) { give({line.number}, failure(line.problem)); });
    }

    /// One statement, comment or line.
    Result<bool> read_next() {
        constexpr std::size_t enough_to_tell = 1024;
        constexpr std::string_view mark = "\xEF\xBB\xBF";
        const Result<std::string_view> ahead = input_.ahead(enough_to_tell);
        if (!ahead) return failure(ahead.error());
        const std::string_view text = ahead->substr(0, enough_to_tell);
        if (const std::size_t blank =
                text.starts_with(mark) ? mark.size() : std::min(text.find_first_not_of(" \t\n"), text.size());
            blank > 0) {
            input_.skip(blank);
            return true;
        }
        if (is_sql_file_name(input_.name())) return read_statement();
        if (begins_sql_statement(text)) return is_bare_heading(text) ? read_line() : read_statement_of_list();

        // The comment after a row repeats it. With no SQL before it, it is a place that someone has picked out.
        const bool is_place =
            !has_had_sql_ && lower_case(text.substr(0, text.find('\n'))).find("teleloc") != std::string::npos;
        if (!text.starts_with("/*") || is_place) return read_line();
        lexer_.skip_comment();
        lexer_.release_input();
        return lexer_.problem() ? read_statement() : true;
    }

    TextInput& input_;
    const World& world_;
    const PlaceSetting& setting_;
    const PlaceVisit& visit_;
    SqlLexer lexer_;
    PlaceFileTally tally_;
    std::uint64_t given_ = 0;
    bool has_had_sql_ = false;
};

}  // namespace

Result<PlaceFileTally> for_each_place(TextInput& input, const World& world, const PlaceSetting& setting,
                                      const PlaceVisit& visit) {
    return PlaceFileReader(input, world, setting, visit).read();
}

}  // namespace datscope::tools
