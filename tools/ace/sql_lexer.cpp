#include "tools/ace/sql_lexer.hpp"

#include <fmt/core.h>

#include <array>

namespace datscope::tools {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

class ByteSet {
public:
    template <class Test>
    constexpr explicit ByteSet(Test test) {
        for (std::size_t byte = 0; byte < members_.size(); ++byte) members_[byte] = test(static_cast<char>(byte));
    }

    constexpr bool has(char byte) const { return members_[static_cast<unsigned char>(byte)]; }

    /// Where the run of members that begins at `from` ends.
    std::size_t end_of_run(std::string_view text, std::size_t from = 0) const {
        while (from < text.size() && has(text[from])) ++from;
        return from;
    }

private:
    std::array<bool, 256> members_{};
};

constexpr bool is_space(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

constexpr bool is_decimal_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

constexpr bool is_one_of(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

constexpr ByteSet word_letters([](char letter) {
    return is_decimal_digit(letter) || (sql_lower_case(letter) >= 'a' && sql_lower_case(letter) <= 'z') ||
           letter == '_' || letter == '$' || (letter & 0x80) != 0;
});
constexpr ByteSet number_letters([](char letter) { return word_letters.has(letter) || letter == '.'; });
constexpr ByteSet plain_value_letters([](char letter) { return is_one_of(letter, "0123456789.NUL, \n"); });
constexpr ByteSet plain_string_letters([](char letter) { return !is_one_of(letter, "'\"`\\"); });

char unescaped(char letter) {
    constexpr std::string_view letters = "0bnrtZ";
    constexpr std::string_view controls{"\0\b\n\r\t\x1A", letters.size()};
    const std::size_t at = letters.find(letter);
    return at == std::string_view::npos ? letter : controls[at];
}

/// A number takes in its point, and the sign of its exponent. `before` is the word's letter before `text`, if any.
std::size_t size_of_word(std::string_view text, bool is_number, char before) {
    if (!is_number) return word_letters.end_of_run(text);
    std::size_t size = number_letters.end_of_run(text);
    while (size < text.size() && (text[size] == '-' || text[size] == '+') &&
           sql_lower_case(size == 0 ? before : text[size - 1]) == 'e')
        size = number_letters.end_of_run(text, size + 1);
    return size;
}

Problem ends_inside(std::string_view what) {
    return {Cause::truncated, fmt::format("the file ends inside the {} that begins here", what)};
}

}  // namespace

void SqlLexer::release_input() {
    bytes_released_ += place_in_window();
    input_.skip(place_in_window());
    window_ = rest_ = {};
    line_end_ = std::string_view::npos;
}

void SqlLexer::move_window(std::size_t least_size) {
    release_input();
    if (!problem_) {
        const Result<std::string_view> text = input_.ahead(least_size);
        if (!text) problem_ = text.error();
        window_ = rest_ = text.value_or("");
    }
    line_ = input_.lines_read() + 1;
    line_end_ = window_.find('\n');
}

inline std::string_view SqlLexer::ahead(std::size_t least_size) {
    if (rest_.size() < least_size) move_window(least_size);
    return rest_;
}

inline std::uint64_t SqlLexer::line() {
    for (; line_end_ < place_in_window(); ++line_) line_end_ = window_.find('\n', line_end_ + 1);
    return line_;
}

void SqlLexer::fail(Problem problem, std::uint64_t line) {
    if (problem_) return;
    problem_ = std::move(problem);
    problem_line_ = line;
    window_.remove_suffix(rest_.size());
    rest_ = {};
}

bool SqlLexer::skip_past(std::string_view end) {
    for (std::string_view text = ahead(end.size()); !text.empty(); text = ahead(end.size())) {
        const std::size_t at = text.find(end);
        // The last bytes may be the start of it.
        rest_.remove_prefix(at != std::string_view::npos ? at + end.size()
                            : text.size() < end.size()   ? text.size()
                                                         : text.size() - end.size() + 1);
        if (at != std::string_view::npos) return true;
    }
    return false;
}

bool SqlLexer::skip_comment() {
    const std::string_view text = ahead(3);
    if (text.starts_with("/*")) {
        const std::uint64_t first_line = line();
        rest_.remove_prefix(2);
        if (!skip_past("*/")) fail(ends_inside("comment"), first_line);
        return true;
    }
    if (!text.starts_with('#') && !(text.starts_with("--") && (text.size() == 2 || is_space(text[2])))) return false;
    skip_past("\n");
    return true;
}

void SqlLexer::skip_plain_values() {
    if (bytes_read() < plain_values_end_) return;
    std::size_t size = plain_value_letters.end_of_run(rest_);
    plain_values_end_ = bytes_read() + size;
    // The run may end within a word.
    while (size > 0 && number_letters.has(rest_[size - 1])) --size;
    rest_.remove_prefix(size);
}

void SqlLexer::keep(std::string_view more) {
    pieced_ += more.substr(0, max_token_size - pieced_.size());
}

inline std::string_view SqlLexer::read_word() {
    const bool is_number = is_decimal_digit(rest_.front()) || rest_.front() == '.';
    std::string_view part = rest_.substr(0, size_of_word(rest_, is_number, 0));
    rest_.remove_prefix(part.size());
    if (!rest_.empty()) return part.substr(0, max_token_size);

    pieced_.clear();
    while (!part.empty()) {
        keep(part);
        const char last = part.back();
        if (!rest_.empty() || ahead(1).empty()) break;
        part = rest_.substr(0, size_of_word(rest_, is_number, last));
        rest_.remove_prefix(part.size());
    }
    return pieced_;
}

std::string_view SqlLexer::read_quoted(std::uint64_t first_line) {
    const char quote = rest_.front();
    rest_.remove_prefix(1);
    pieced_.clear();
    for (std::string_view text = ahead(2); !text.empty(); text = ahead(2)) {
        const std::size_t plain = plain_string_letters.end_of_run(text);
        if (plain + 1 < text.size() && text[plain] == quote && text[plain + 1] != quote && pieced_.empty()) {
            rest_.remove_prefix(plain + 1);
            return text.substr(0, std::min(plain, max_token_size));
        }
        if (plain > 0) {
            keep(text.substr(0, plain));
            rest_.remove_prefix(plain);
        } else if (text.front() == quote && !text.substr(1).starts_with(quote)) {
            rest_.remove_prefix(1);
            return pieced_;
        } else {
            const bool is_escape = text.front() == '\\' && quote != '`' && text.size() > 1;
            const char meant = is_escape ? unescaped(text[1]) : text.front();
            keep({&meant, 1});
            rest_.remove_prefix(is_escape || text.front() == quote ? 2 : 1);
        }
    }
    fail(ends_inside(quote == '`' ? "name" : "string"), first_line);
    return {};
}

void SqlLexer::read(SqlToken& token) {
    using Kind = SqlToken::Kind;
    while (!ahead(byte_order_mark.size()).empty()) {
        const char first = rest_.front();
        token.line = line();
        if (word_letters.has(first) || (first == '.' && rest_.size() > 1 && is_decimal_digit(rest_[1]))) {
            // Joined files keep their marks.
            if (first == byte_order_mark.front() && rest_.starts_with(byte_order_mark)) {
                rest_.remove_prefix(byte_order_mark.size());
                continue;
            }
            token.kind = Kind::word;
            token.text = read_word();
        } else if (first == '\0') {
            fail({Cause::bad_input,
                  "from here on it has zero bytes, as when UTF-16 is appended to UTF-8; save it in one encoding"},
                 token.line);
        } else if (is_space(first)) {
            rest_.remove_prefix(1);
            continue;
        } else if (first == '\'' || first == '"' || first == '`') {
            token.kind = first == '`' ? Kind::word : Kind::string;
            token.text = read_quoted(token.line);
        } else if ((first == '/' || first == '#' || first == '-') && skip_comment()) {
            continue;
        } else {
            token.kind = Kind::symbol;
            token.text = rest_.substr(0, 1);
            rest_.remove_prefix(1);
        }
        if (!problem_) return;
    }
    token = {.line = line()};
}

}  // namespace datscope::tools
