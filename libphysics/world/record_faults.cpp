#include "libphysics/world/record_faults.hpp"

#include <fmt/core.h>

namespace datscope {

std::optional<Problem> absence_of(const DatPair& dats, DatKind referrer_dat, RecordId referrer, std::string_view role,
                                  DatKind absent_dat, RecordId absent) {
    const Result<std::optional<Entry>> entry = dats.file(absent_dat).find(absent);
    if (!entry || *entry) return std::nullopt;
    // Only a cell file can be partial, so a gap in the portal file is damage.
    return Problem{Cause::missing_record, fmt::format("{} {} is absent", role, to_string(absent)), referrer_dat,
                   referrer, absent_dat == DatKind::portal ? Severity::error : Severity::warning};
}

}  // namespace datscope
