// How the world reports the records that it has to do without.
#pragma once

#include "datscope/dat/parse.hpp"

namespace datscope {

/// Parses an entry over `record`, and reports what is wrong with it. False if it cannot be used.
template <class Record>
bool read_reporting_faults(const DatPair& dats, ProblemSink& problems, const Entry& entry, Bytes& buffer,
                           Record& record) {
    const Result<ByteView> bytes = dats.file(Record::dat).read(entry, buffer);
    const Result<void> parsed = bytes ? parse_into(record, entry.id, *bytes) : failure(bytes.error());
    if (!parsed) {
        problems.report(parsed.error());
    } else if (const auto problem = trailing_bytes_problem(Record::dat, record)) {
        problems.report(*problem);
    }
    return parsed.has_value();
}

/// The problem that `referrer` names `absent` in vain. Nothing if that record is there but unreadable, and so has a
/// problem of its own. `role` is what it would have been to the referrer, such as "the part".
std::optional<Problem> absence_of(const DatPair& dats, DatKind referrer_dat, RecordId referrer, std::string_view role,
                                  DatKind absent_dat, RecordId absent);

}  // namespace datscope
