// Ids as people write them (docs/model/ecosystem.md 1.3). A message quotes a bad one's bytes as they were given.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/dat/problem.hpp"

namespace datscope {

/// A record or cell id. Bare digits are hex, except nine or more, and a negative number, which are decimal. Eight
/// digits with no leading zero can be either: the reading that `exists` is taken, hex if neither does, and both is an
/// error.
Result<std::uint32_t> parse_id(std::string_view text, const std::function<bool(std::uint32_t)>& exists);

/// A9B4, 0xA9B4, 43444 (five digits are decimal), or any id within the landblock.
Result<LandblockId> parse_landblock(std::string_view text);

/// One landblock, or a rectangle such as A9B3-AAB5, in ascending id.
Result<std::vector<LandblockId>> parse_landblocks(std::string_view text);

}  // namespace datscope
