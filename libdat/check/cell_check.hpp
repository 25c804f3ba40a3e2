// Checking the cell file. Its records name only those of their own landblock and of the portal file.
#pragma once

#include <span>

#include "libdat/check/portal_check.hpp"

namespace datscope {

/// `entries` are ascending, and all those of the landblocks that they belong to.
CheckTally check_cell_records(const DatFile& cell, std::span<const Entry> entries, const IdSet& portal_ids,
                              const PortalFacts& facts, bool looks_like_retail);

}  // namespace datscope
