// The walks among a world's expected cases. It is all inline so that the benchmark need not link the test framework.
#pragma once

#include <filesystem>
#include <vector>

#include "libdat/support/os.hpp"
#include "tools/cli/refusal.hpp"
#include "tools/formats/query_input.hpp"
#include "tools/formats/text_input.hpp"

namespace datscope::testing {

/// From the queries.jsonl.zst in that folder.
inline std::vector<tools::WalkQuery> read_walks(const World& world, const std::filesystem::path& folder) {
    using namespace tools;
    std::vector<WalkQuery> walks;
    TextInput input = require(TextInput::open(os::to_utf8(folder / "queries.jsonl.zst")));
    while (const std::optional<TextLine> line = require(input.next_line())) {
        require(read_json(line->text, [&](JsonValue root) {
            const JsonValue query = query_in(root);
            if (query["op"].string() == "walk") walks.push_back(read_walk_query(world, query));
        }));
    }
    return walks;
}

}  // namespace datscope::testing
