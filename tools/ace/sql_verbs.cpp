#include "tools/ace/sql_verbs.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "libdat/support/text.hpp"
#include "tools/ace/sql_lexer.hpp"

namespace datscope::tools {
namespace {

/// One word alone may be English, so outside a file of SQL it takes more to tell a statement.
struct SqlVerb {
    std::string_view word;
    std::array<std::string_view, 2> telling_sequels{};  ///< What may follow it, after a space.
    bool is_told_by_punctuation = false;                ///< By a semicolon at the end of its line, or a backquote.
};

constexpr auto sql_verbs = std::to_array<SqlVerb>({
    {"insert", {"into ", "ignore "}, true},
    {"delete", {"from "}},
    {"set", {"@"}, true},
    {"replace", {"into "}},
    {"update", {"`"}, true},
    {"truncate", {}, true},
    {"create", {"table ", "database "}},
    {"drop", {"table ", "database "}},
    {"alter", {"table "}},
    {"lock", {"tables "}},
    {"unlock", {"tables"}},
    {"use", {}, true},
    {"start", {"transaction"}},
    {"begin", {}, true},
    {"commit", {}, true},
    {"analyze"},
    {"call"},
    {"deallocate"},
    {"delimiter"},
    {"describe"},
    {"end"},
    {"execute"},
    {"explain"},
    {"flush"},
    {"grant"},
    {"load"},
    {"optimize"},
    {"prepare"},
    {"release"},
    {"rename"},
    {"repair"},
    {"revoke"},
    {"rollback"},
    {"savepoint"},
    {"select"},
    {"show"},
});

const SqlVerb* find_sql_verb(std::string_view word) {
    const auto found =
        std::ranges::find_if(sql_verbs, [&](const SqlVerb& verb) { return is_same_sql_word(verb.word, word); });
    return found == sql_verbs.end() ? nullptr : &*found;
}

}  // namespace

bool is_sql_verb(std::string_view word) {
    return find_sql_verb(word) != nullptr;
}

bool begins_sql_statement(std::string_view text) {
    std::string line = lower_case(text.substr(0, text.find('\n'))) + ' ';
    line.erase(std::ranges::unique(line, [](char a, char b) { return a == ' ' && b == ' '; }).begin(), line.end());
    const std::size_t word_end = line.find_first_of(" \t;`");
    const SqlVerb* verb = find_sql_verb(std::string_view(line).substr(0, word_end));
    if (verb == nullptr) return false;
    const auto follows = [&](std::string_view sequel) {
        return !sequel.empty() && line[word_end] == ' ' && line.compare(word_end + 1, sequel.size(), sequel) == 0;
    };
    return std::ranges::any_of(verb->telling_sequels, follows) ||
           (verb->is_told_by_punctuation && (line.ends_with("; ") || line.find('`') != std::string::npos) &&
            line.find('[') == std::string::npos);
}

}  // namespace datscope::tools
