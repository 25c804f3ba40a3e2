// The words, numbers and strings of SQL as MySQL and MariaDB write it (docs/model/server.md 5.2).
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "tools/io/text_input.hpp"

namespace datscope::tools {

constexpr char sql_lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Names and keywords are the same in any letter case.
constexpr bool is_same_sql_word(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, sql_lower_case, sql_lower_case);
}

struct SqlToken {
    enum class Kind : std::uint8_t {
        end,
        word,    ///< A keyword, a name without its backquotes, or a number without its sign.
        string,  ///< Its bytes, without quotes and escapes.
        symbol,  ///< One character.
    };

    Kind kind = Kind::end;
    std::string_view text;   ///< It lasts until the lexer is next called.
    std::uint64_t line = 0;  ///< Where it begins.

    bool is(std::string_view word) const { return kind == Kind::word && is_same_sql_word(text, word); }
    bool is(char symbol) const { return kind == Kind::symbol && text.front() == symbol; }
};

/// It holds one token at a time, so a line may be of any length. Safe on any bytes.
class SqlLexer {
public:
    /// Of a longer token, only so many bytes are kept. Nothing that we read comes near it.
    static constexpr std::size_t max_token_size = std::size_t{64} << 10;

    explicit SqlLexer(TextInput& input) : input_(input) {}

    /// Passes over white space and comments. Gives the end after a failure. It fills the caller's token, since copying
    /// one takes about as long as reading it.
    void read(SqlToken& token);
    /// Passes over the comment that the input is at, if it is at one.
    bool skip_comment();
    /// Passes over some of the numbers, NULLs and commas that come next, much faster than `read` does.
    void skip_plain_values();
    /// The lexer reads ahead. This leaves the input just after the last token, for another reader to go on with.
    void release_input();

    /// Ends the reading, unless it has failed already.
    void fail(Problem problem, std::uint64_t line);
    /// The input has failed, has changed its encoding, or has ended inside a string or a comment; or `fail` was called.
    const std::optional<Problem>& problem() const { return problem_; }
    /// Where that began. 0 if it is the input that has failed.
    std::uint64_t problem_line() const { return problem_line_; }

    /// Of the text, as the input gives it.
    std::uint64_t bytes_read() const { return bytes_released_ + place_in_window(); }

private:
    std::size_t place_in_window() const { return window_.size() - rest_.size(); }
    std::string_view ahead(std::size_t least_size);
    void move_window(std::size_t least_size);
    std::uint64_t line();
    bool skip_past(std::string_view end);
    void keep(std::string_view more);
    std::string_view read_word();
    std::string_view read_quoted(std::uint64_t first_line);

    TextInput& input_;
    std::string_view window_;  ///< What the input last gave. It has not been told to skip any of it.
    std::string_view rest_;    ///< The unread end of the window.
    std::uint64_t line_ = 1;
    std::size_t line_end_ = std::string_view::npos;  ///< Where `line_` ends in the window.
    std::uint64_t bytes_released_ = 0;
    std::uint64_t plain_values_end_ = 0;  ///< In bytes read. Up to there, skipping has been tried.
    std::string pieced_;                  ///< A token that is not in the window as it stands.
    std::optional<Problem> problem_;
    std::uint64_t problem_line_ = 0;
};

}  // namespace datscope::tools
