// The schemas and the manual against the table of kinds.
#include <map>
#include <set>
#include <string>

#include "libdat/support/text.hpp"
#include "libphysics/audit/finding_kinds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tools/io/text_input.hpp"
#include "tools/json/json_input.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

using namespace tools;

std::set<std::string> names_in_table() {
    std::set<std::string> names;
    for (const FindingKindInfo& info : all_finding_kinds()) names.emplace(info.name);
    return names;
}

/// The word after the next "| ", which is taken off the row. Backquotes are dropped.
std::string take_first_word(std::string_view& row) {
    row.remove_prefix(std::min(row.find("| "), row.size()));
    row.remove_prefix(std::min(row.find_first_not_of("| `"), row.size()));
    return std::string(row.substr(0, row.find_first_of(" `,;")));
}

TEST_CASE("every kind has a name of its own and a sentence") {
    REQUIRE(all_finding_kinds().size() == static_cast<std::size_t>(FindingKind::unused_acceptance) + 1);
    CHECK(names_in_table().size() == all_finding_kinds().size());
    for (const FindingKindInfo& info : all_finding_kinds()) {
        CHECK(&info_of(info.kind) == &info);
        CHECK(info.meaning.ends_with('.'));
    }
}

TEST_CASE("the schema lists every kind and no other") {
    const std::string schema = read_text_file(to_utf8(source_path("schemas/finding.schema.json")), 1 << 20).value();
    std::set<std::string> listed;
    const auto read = [&](JsonValue root) {
        for (const JsonValue name : root["$defs"]["kind"]["enum"].items()) listed.emplace(name.string());
    };
    REQUIRE(read_json(schema, read));
    CHECK(listed == names_in_table());
}

TEST_CASE("the manual lists every kind with its usual severity, and no other") {
    TextInput manual = TextInput::open(to_utf8(source_path("docs/tools/dataudit.md"))).value();
    std::map<std::string, std::string> listed;
    while (const std::optional<TextLine> line = manual.next_line().value()) {
        std::string_view row = line->text;
        if (!row.starts_with("| `")) continue;
        const std::string kind = take_first_word(row);
        const std::string severity = take_first_word(row);
        if (severity == "error" || severity == "warning" || severity == "note") listed.emplace(kind, severity);
    }
    std::map<std::string, std::string> expected;
    for (const FindingKindInfo& info : all_finding_kinds()) expected.emplace(info.name, name_of(info.severity));
    CHECK(listed == expected);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
