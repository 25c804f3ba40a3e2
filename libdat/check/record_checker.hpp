// What the checks of the two files have in common.
#pragma once

#include <string>

#include "datscope/dat/check.hpp"
#include "datscope/dat/parse.hpp"
#include "datscope/dat/references.hpp"

namespace datscope {

/// Reads the records of one file and notes what is wrong with them. One thread uses it.
class RecordChecker {
public:
    RecordChecker(const DatFile& file, bool looks_like_retail) : file_(file), looks_like_retail_(looks_like_retail) {}

    /// Parses over `record`. False, with the reason noted, if it cannot be used.
    template <class Record>
    bool read(const Entry& entry, Record& record) {
        const Result<ByteView> bytes = file_.read(entry, buffer_);
        if (!passes(bytes) || !passes(parse_into(record, entry.id, *bytes))) return false;
        if (record.trailing_bytes != 0) note(*trailing_bytes_problem(Record::dat, record));
        if (std::optional<Problem> problem = bad_frame_problem(record)) note_unswept(std::move(*problem));
        return true;
    }

    /// For a record of a type that physics does not parse.
    void verify(const Entry& entry);

    /// Reports the references for which `exists` is false, as one problem of each severity, and notes the first that
    /// finds a record of a type that cannot serve.
    template <class Exists>
    void check_references(RecordId record, const References& references, const Exists& exists) {
        bool noted = false;
        for (const Reference& reference : references) {
            if (!exists(reference)) [[unlikely]] {
                absent_.push_back(reference);
            } else if (reference.dat == DatKind::portal && !noted) {
                noted = note_if_wrong_type(record, reference);
            }
        }
        if (!absent_.empty()) report_absent(record);
    }

    void report(RecordId record, Severity severity, Cause cause, std::string message);
    void count(Figure figure, std::uint64_t number = 1) { tally.census.add(figure, number); }

    CheckTally tally;

private:
    template <class T>
    bool passes(const Result<T>& result) {
        if (!result) note(result.error());
        return result.has_value();
    }
    void note(Problem problem);
    /// For a fault that nobody has swept the retail files for.
    void note_unswept(Problem problem);
    bool note_if_wrong_type(RecordId record, const Reference& named);
    void report_absent(RecordId record);

    const DatFile& file_;
    bool looks_like_retail_;
    Bytes buffer_;
    References absent_;
};

/// Whether the problem is only that the cell file lacks a record, as installed ones often do.
bool is_gap(Severity severity, Cause cause);

}  // namespace datscope
