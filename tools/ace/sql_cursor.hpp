// A place within one statement, and the parts that all statements are made of: words, names and constants.
#pragma once

#include "tools/ace/sql_statement.hpp"

namespace datscope::tools {

/// It stops at the statement's semicolon.
class SqlCursor {
public:
    SqlCursor(SqlLexer& lexer, const SqlVisitor& visitor) : lexer_(lexer), visitor_(visitor) { lexer.read(token_); }

    SqlLexer& lexer() const { return lexer_; }
    const SqlVisitor& visitor() const { return visitor_; }
    const SqlToken& token() const { return token_; }
    /// The token as a message quotes it.
    std::string shown_token() const;

    bool is_at_end() const { return token_.kind == SqlToken::Kind::end || token_.is(';'); }
    /// At its end, and not because the lexer has failed.
    bool is_complete() const { return is_at_end() && !lexer_.problem(); }

    void advance() {
        if (!is_at_end()) lexer_.read(token_);
    }
    /// As `advance`, but it may pass over numbers, NULLs and commas.
    void advance_quickly();

    template <class WordOrSymbol>
    bool take(WordOrSymbol wanted) {
        if (!token_.is(wanted)) return false;
        advance();
        return true;
    }

    /// Takes a name with any prefixes. Null if it is none of the visitor's tables.
    const SqlTable* take_table();
    /// Passes over all before that word, or up to one of the visitor's tables. Whether it met one.
    bool finds_table_before(std::string_view word);
    /// Takes a sign and one token, but no comma or bracket. Reuses the storage of `value`.
    void take_constant(SqlValue& value);

    /// Tells the visitor that the token is not what the `part` that began on `line` needs, unless the lexer has a
    /// complaint of its own.
    void complain(std::uint64_t line, std::string_view part, std::string_view expected) const;

private:
    SqlLexer& lexer_;
    const SqlVisitor& visitor_;
    SqlToken token_;
};

}  // namespace datscope::tools
