// Deciding whether a file is the DAT that was wanted.
#pragma once

#include "datscope/dat/dat_file.hpp"

namespace datscope {

/// Applies the tests of docs/model/dat-format.md section 9 in their order.
Result<DatHeader> read_header(ByteView file, DatKind wanted);

}  // namespace datscope
