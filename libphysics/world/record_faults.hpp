// How the world reports the records that it has to do without.
#pragma once

#include "datscope/dat/dat_file.hpp"

namespace datscope {

/// Reports that `referrer` names `absent` in vain, unless that record is there but unreadable and so has a problem of
/// its own. `role` is what it would have been to the referrer, such as "the part".
void report_missing(const DatPair& dats, ProblemSink& problems, DatKind referrer_dat, RecordId referrer,
                    std::string_view role, DatKind absent_dat, RecordId absent, Severity severity = Severity::warning);

}  // namespace datscope
