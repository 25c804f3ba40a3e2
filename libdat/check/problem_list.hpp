// The problems that a check finds, in bounded memory.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "datscope/dat/problem.hpp"

namespace datscope {

/// Problems with the same severity and cause in the same file.
struct ProblemKind {
    Severity severity = Severity::error;
    DatKind dat = DatKind::portal;
    Cause cause = Cause::bad_input;

    /// The gravest comes first.
    friend bool operator<(const ProblemKind& a, const ProblemKind& b) {
        if (a.severity != b.severity) return a.severity > b.severity;
        return a.dat != b.dat ? a.dat < b.dat : a.cause < b.cause;
    }
};

struct ProblemGroup {
    std::uint64_t count = 0;
    std::vector<Problem> listed;  ///< The first ones, in the order of adding.
};

class ProblemList {
public:
    static constexpr std::size_t max_listed_per_kind = 100'000;

    /// `problem` must name its file.
    void add(Problem problem);
    void add(ProblemList&& later);

    const std::map<ProblemKind, ProblemGroup>& groups() const { return groups_; }
    std::map<ProblemKind, ProblemGroup>& groups() { return groups_; }

    /// Whether there is anything graver than a note.
    bool has_faults() const { return !groups_.empty() && groups_.begin()->first.severity != Severity::note; }

private:
    std::map<ProblemKind, ProblemGroup> groups_;
};

}  // namespace datscope
