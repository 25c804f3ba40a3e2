#include "libphysics/world/record_faults.hpp"

#include <fmt/core.h>

namespace datscope {

void report_missing(const DatPair& dats, ProblemSink& problems, DatKind referrer_dat, RecordId referrer,
                    std::string_view role, DatKind absent_dat, RecordId absent, Severity severity) {
    const Result<std::optional<Entry>> entry = dats.file(absent_dat).find(absent);
    if (!entry || *entry) return;
    // Only a cell file can be partial, so a gap in the portal file is damage.
    if (absent_dat == DatKind::portal && severity == Severity::warning) severity = Severity::error;
    problems.report({Cause::missing_record, fmt::format("{} {} is absent", role, to_string(absent)), referrer_dat,
                     referrer, severity});
}

}  // namespace datscope
