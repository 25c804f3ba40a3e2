// Grouping differences by what retail's first differing move met, against how often agreeing moves meet the same.
#pragma once

#include <map>
#include <span>

#include "libphysics/audit/engine/encounter.hpp"

namespace datscope {

/// Stands for one list of encounters. Few occur, however many moves there are.
using MoveKind = std::uint32_t;

struct Lead {
    Encounter pattern;
    std::vector<std::size_t>
        members;  ///< Positions among the differing moves given, of those that no earlier lead has.
    std::uint64_t agreeing_moves = 0;  ///< That met the same.
};

class MoveCensus {
public:
    MoveKind kind_of(const Encounters& encounters);
    void add_agreeing(MoveKind kind) { ++kinds_.at(kind).agreeing; }

    /// The most telling first, and at most so many. Each takes its members away from the later ones.
    std::vector<Lead> leads(std::span<const MoveKind> differing, std::size_t most) const;

    /// For each of `asked`, whether it met something at which the `differing` moves are common, beside the agreeing.
    std::vector<bool> are_like(std::span<const MoveKind> asked, std::span<const MoveKind> differing) const;

private:
    struct Kind {
        std::vector<std::uint32_t> patterns;  ///< Positions in `patterns_` of all that match it.
        std::uint64_t agreeing = 0;
    };

    std::vector<std::uint64_t> agreeing_by_pattern() const;
    std::vector<std::uint64_t> count_by_pattern(std::span<const MoveKind> moves) const;

    std::map<Encounters, MoveKind> known_kinds_;
    std::vector<Kind> kinds_;
    std::map<Encounter, std::uint32_t> known_patterns_;
    std::vector<Encounter> patterns_;
};

}  // namespace datscope
