// Moves that rounding decides, which a sound client may decide the other way (docs/model/queries.md 6).
#pragma once

#include <optional>

#include "datscope/physics/query.hpp"

namespace datscope {

struct Tie {
    std::size_t move = 0;  ///< From 1; 0 is the start.
    float metres = 0;      ///< How far from the answer's the other end can be. 0 if it differs in some other way.
    bool is_only_normal = false;  ///< It ends alike either way, with another collision normal.
};

/// The first move that 0.1 mm, or another program's rounding, makes end elsewhere or on other ground; failing that, the
/// first to which it gives another collision normal. `answer` is the query's. It takes 32 times as long as the walk,
/// and finds most ties but proves no move free of one.
std::optional<Tie> first_tie(QueryRunner& runner, const WalkQuery& query, const WalkAnswer& answer);

}  // namespace datscope
