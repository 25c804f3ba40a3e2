#include "tools/ace/sql_cursor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "libdat/support/text.hpp"

namespace datscope::tools {
namespace {

/// Most values are such, and this is several times faster than the general way.
std::optional<double> short_whole_number_in(std::string_view text) {
    constexpr std::size_t most_exact_digits = 15;
    if (text.empty() || text.size() > most_exact_digits) return std::nullopt;
    std::int64_t number = 0;
    for (const char digit : text) {
        if (digit < '0' || digit > '9') return std::nullopt;
        number = number * 10 + (digit - '0');
    }
    return static_cast<double>(number);
}

std::optional<double> number_in(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    double number = 0;
    if (is_same_sql_word(text.substr(0, 2), "0x")) {
        const std::optional<std::uint32_t> hex = parse_hex(text);
        if (!hex) return std::nullopt;
        number = *hex;
    } else if (is_same_sql_word(text, "true")) {
        number = 1;
    } else if (!is_same_sql_word(text, "false")) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
    }
    return is_negative ? -number : number;
}

}  // namespace

std::string SqlCursor::shown_token() const {
    return token_.kind == SqlToken::Kind::word ? lower_case(excerpt(token_.text)) : excerpt(token_.text);
}

void SqlCursor::advance_quickly() {
    if (is_at_end()) return;
    lexer_.skip_plain_values();
    lexer_.read(token_);
}

const SqlTable* SqlCursor::take_table() {
    const auto is_named = [&](const SqlTable& table) { return is_same_sql_word(table.name, token_.text); };
    while (token_.kind != SqlToken::Kind::symbol) {
        const auto found = std::ranges::find_if(visitor_.tables, is_named);
        advance();
        if (!take('.')) return found == visitor_.tables.end() ? nullptr : &*found;
    }
    return nullptr;
}

bool SqlCursor::finds_table_before(std::string_view word) {
    while (!is_at_end() && !token_.is(word)) {
        if (token_.kind == SqlToken::Kind::symbol)
            advance();
        else if (take_table() != nullptr)
            return true;
    }
    return false;
}

void SqlCursor::take_constant(SqlValue& value) {
    value.form = SqlValue::Form::word;
    value.number = token_.kind == SqlToken::Kind::word ? short_whole_number_in(token_.text) : std::nullopt;
    value.text.clear();
    if (value.number) {
        value.text += token_.text;
        return advance();
    }

    if (token_.is('-') || token_.is('+')) {
        value.text += token_.text;
        advance();
    }
    // A character set, such as _binary or _utf8mb4.
    if (token_.kind == SqlToken::Kind::word && token_.text.starts_with('_')) advance();
    const bool is_bits = take("b");
    if (is_at_end() || token_.is(',') || token_.is('(') || token_.is(')')) {
        value.form = SqlValue::Form::expression;
        return;
    }

    value.text += token_.text;
    const bool is_string = token_.kind == SqlToken::Kind::string;
    if (is_string)
        value.form = SqlValue::Form::string;
    else
        std::ranges::transform(value.text, value.text.begin(), sql_lower_case);
    const bool is_bit = is_string && token_.text.size() == 1 && static_cast<unsigned char>(token_.text[0]) <= 1;
    value.number = is_bit ? token_.text[0] : number_in(value.text);
    if (is_bits && value.number > 1) value.number.reset();
    advance();
}

void SqlCursor::complain(std::uint64_t line, std::string_view part, std::string_view expected) const {
    if (lexer_.problem()) return;
    if (token_.kind == SqlToken::Kind::end) {
        visitor_.damaged(line, {Cause::truncated, fmt::format("the file ends inside the {} that begins here", part)},
                         SqlLoss::rest_of_file);
    } else {
        visitor_.damaged(
            line,
            {Cause::bad_input, fmt::format("expected {}, found '{}' on line {}", expected, shown_token(), token_.line)},
            SqlLoss::rest_of_statement);
    }
}

}  // namespace datscope::tools
