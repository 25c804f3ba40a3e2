// The words, numbers and strings of SQL as MySQL and MariaDB write it (docs/model/ecosystem.md 1.4).
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/io/text_input.hpp"

namespace datscope::tools {

struct SqlToken {
    enum class Kind : std::uint8_t {
        end,
        word,    ///< A keyword, a name or a number without its sign. In lower case, and without backquotes.
        string,  ///< Its bytes, without quotes and escapes.
        symbol,  ///< One character.
    };

    Kind kind = Kind::end;
    std::string text;
    std::uint64_t line = 0;  ///< Where it begins.

    bool is(std::string_view word_or_symbol) const { return kind != Kind::string && text == word_or_symbol; }
};

/// It holds one token at a time, so a line may be of any length. Safe on any bytes.
class SqlLexer {
public:
    /// Of a longer token, only so many bytes are kept. Nothing that we read comes near it.
    static constexpr std::size_t max_token_size = std::size_t{1} << 20;

    explicit SqlLexer(TextInput& input) : input_(input) {}

    /// Passes over white space and comments. Gives the end after a failure.
    SqlToken next();
    /// Passes over the comment that the input is at, if it is at one.
    bool skip_comment();

    /// The input has failed, has changed its encoding, or has ended inside a string or a comment.
    const std::optional<Problem>& problem() const { return problem_; }
    /// Where that began. 0 if it is the input that has failed.
    std::uint64_t problem_line() const { return problem_line_; }

private:
    std::string_view ahead(std::size_t least_size);
    bool skip_past(std::string_view end);
    void read_word(SqlToken& token);
    void read_quoted(SqlToken& token, char quote);
    void fail_within(std::string_view what, std::uint64_t line);

    TextInput& input_;
    std::optional<Problem> problem_;
    std::uint64_t problem_line_ = 0;
};

}  // namespace datscope::tools
