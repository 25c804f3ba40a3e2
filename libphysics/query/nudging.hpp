// The answers that a sound program could give to a query, since its rounding is not ours (docs/model/queries.md 6).
#pragma once

#include <functional>

#include "libphysics/query/transcript.hpp"

namespace datscope {

/// Gives `take` the answer to each of so many copies of the query, nudged by at most 0.1 mm and rounded otherwise,
/// until it returns false. They are the same copies each time. A costly query gets fewer. Of a walk, the first
/// `exact_moments` are left as they are, the start being one.
void for_each_nudged(QueryRunner& runner, const BatchQuery& query, unsigned count, std::size_t exact_moments,
                     const std::function<bool(const Transcript&)>& take);

/// Whether each of those has `answer`, which is the query's own.
bool is_steady(QueryRunner& runner, const BatchQuery& query, const Transcript& answer, unsigned count);

}  // namespace datscope
