#include "tools/ace/sql_lexer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libdat/support/text.hpp"

namespace datscope::tools {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_space(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

bool is_decimal_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_word_letter(char letter) {
    return is_decimal_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           letter == '_' || letter == '$' || (letter & 0x80) != 0;
}

char unescaped(char letter) {
    constexpr std::string_view letters = "0bnrtZ";
    constexpr std::string_view controls{"\0\b\n\r\t\x1A", letters.size()};
    const std::size_t at = letters.find(letter);
    return at == std::string_view::npos ? letter : controls[at];
}

void keep(SqlToken& token, std::string_view more) {
    token.text += more.substr(0, SqlLexer::max_token_size - token.text.size());
}

}  // namespace

std::string_view SqlLexer::ahead(std::size_t least_size) {
    if (problem_) return {};
    const Result<std::string_view> text = input_.ahead(least_size);
    if (!text) problem_ = text.error();
    return text.value_or("");
}

void SqlLexer::fail_within(std::string_view what, std::uint64_t line) {
    if (problem_) return;
    problem_ = Problem{Cause::truncated, fmt::format("the file ends inside the {} that begins here", what)};
    problem_line_ = line;
}

bool SqlLexer::skip_past(std::string_view end) {
    for (std::string_view text = ahead(end.size()); !text.empty(); text = ahead(end.size())) {
        const std::size_t at = text.find(end);
        // The last bytes may be the start of it.
        input_.skip(at != std::string_view::npos ? at + end.size()
                    : text.size() < end.size()   ? text.size()
                                                 : text.size() - end.size() + 1);
        if (at != std::string_view::npos) return true;
    }
    return false;
}

bool SqlLexer::skip_comment() {
    const std::string_view text = ahead(3);
    if (text.starts_with("/*")) {
        const std::uint64_t line = input_.lines_read() + 1;
        input_.skip(2);
        if (!skip_past("*/")) fail_within("comment", line);
        return true;
    }
    if (!text.starts_with('#') && !(text.starts_with("--") && (text.size() == 2 || is_space(text[2])))) return false;
    skip_past("\n");
    return true;
}

/// A number takes in its point, and the sign of its exponent.
void SqlLexer::read_word(SqlToken& token) {
    const char first = ahead(1).front();
    const bool is_number = is_decimal_digit(first) || first == '.';
    char last = 0;
    for (std::string_view text = ahead(1); !text.empty(); text = ahead(1)) {
        const auto end = std::ranges::find_if_not(text, [&](char letter) {
            const bool is_exponent_sign = (letter == '-' || letter == '+') && (last == 'e' || last == 'E');
            last = letter;
            return is_word_letter(letter) || (is_number && (letter == '.' || is_exponent_sign));
        });
        const std::string_view more(text.begin(), end);
        keep(token, more);
        input_.skip(more.size());
        if (end != text.end()) break;
    }
}

void SqlLexer::read_quoted(SqlToken& token, char quote) {
    const std::string stops = quote == '`' ? std::string{quote} : std::string{quote, '\\'};
    input_.skip(1);
    for (std::string_view text = ahead(2); !text.empty(); text = ahead(2)) {
        if (const std::string_view plain = text.substr(0, text.find_first_of(stops)); !plain.empty()) {
            keep(token, plain);
            input_.skip(plain.size());
        } else if (text.front() == quote && !text.substr(1).starts_with(quote)) {
            return input_.skip(1);
        } else {
            const char meant = text.front() == quote || text.size() == 1 ? text.front() : unescaped(text[1]);
            keep(token, {&meant, 1});
            input_.skip(std::min<std::size_t>(text.size(), 2));
        }
    }
    fail_within(quote == '`' ? "name" : "string", token.line);
}

SqlToken SqlLexer::next() {
    for (std::string_view text = ahead(byte_order_mark.size()); !text.empty(); text = ahead(byte_order_mark.size())) {
        const char first = text.front();
        if (first == '\0') {
            problem_ =
                Problem{Cause::bad_input,
                        "from here on it has zero bytes, as when UTF-16 is appended to UTF-8; save it in one encoding"};
            problem_line_ = input_.lines_read() + 1;
            break;
        }
        // Joined files keep their marks.
        if (is_space(first) || text.starts_with(byte_order_mark)) {
            input_.skip(is_space(first) ? 1 : byte_order_mark.size());
            continue;
        }
        const bool starts_word =
            is_word_letter(first) || (first == '.' && text.size() > 1 && is_decimal_digit(text[1]));
        if (skip_comment()) continue;

        SqlToken token{SqlToken::Kind::word, {}, input_.lines_read() + 1};
        if (first == '\'' || first == '"' || first == '`') {
            if (first != '`') token.kind = SqlToken::Kind::string;
            read_quoted(token, first);
        } else if (starts_word) {
            read_word(token);
        } else {
            token = {SqlToken::Kind::symbol, {first}, token.line};
            input_.skip(1);
        }
        if (token.kind == SqlToken::Kind::word) token.text = lower_case(token.text);
        if (!problem_) return token;
    }
    return {.line = input_.lines_read() + 1};
}

}  // namespace datscope::tools
