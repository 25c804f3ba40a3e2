#include "libphysics/audit/engine/leads.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace datscope {
namespace {

/// The rule with each choice of its circumstances.
std::vector<Encounter> patterns_matching(const Encounter& met) {
    std::vector<Encounter> patterns;
    for (unsigned kept = 0; kept < 16; ++kept) {
        Encounter& pattern = patterns.emplace_back(met);
        if ((kept & 1U) == 0) pattern.activity.reset();
        if ((kept & 2U) == 0) pattern.shape.reset();
        if ((kept & 4U) == 0) pattern.mover.reset();
        if ((kept & 8U) == 0) pattern.indoors.reset();
    }
    return patterns;
}

int detail_of(const Encounter& pattern) {
    return static_cast<int>(std::ranges::count(std::array{pattern.activity.has_value(), pattern.shape.has_value(),
                                                          pattern.mover.has_value(), pattern.indoors.has_value()},
                                               true));
}

/// The log-likelihood of so many moves differing and agreeing, at the rate that suits them best.
double likelihood(double differing, double agreeing) {
    const auto term = [&](double count) { return count > 0 ? count * std::log(count / (differing + agreeing)) : 0; };
    return term(differing) + term(agreeing);
}

/// How much better the moves are explained if those that match have a rate of their own. Below 0 if that is the lower.
double gain(double differing, double agreeing, double all_differing, double all_agreeing) {
    const double gained = likelihood(differing, agreeing) +
                          likelihood(all_differing - differing, all_agreeing - agreeing) -
                          likelihood(all_differing, all_agreeing);
    return differing * all_agreeing >= agreeing * all_differing ? gained : -gained;
}

}  // namespace

MoveKind MoveCensus::kind_of(const Encounters& encounters) {
    const auto [known, is_new] = known_kinds_.try_emplace(encounters, static_cast<MoveKind>(kinds_.size()));
    if (!is_new) return known->second;
    std::vector<std::uint32_t> matching;
    for (const Encounter& met : encounters) {
        for (const Encounter& pattern : patterns_matching(met)) {
            const auto [number, is_new_pattern] =
                known_patterns_.try_emplace(pattern, static_cast<std::uint32_t>(patterns_.size()));
            if (is_new_pattern) patterns_.push_back(pattern);
            matching.push_back(number->second);
        }
    }
    std::ranges::sort(matching);
    kinds_.push_back({{matching.begin(), std::unique(matching.begin(), matching.end())}});
    return known->second;
}

std::vector<std::uint64_t> MoveCensus::agreeing_by_pattern() const {
    std::vector<std::uint64_t> counts(patterns_.size());
    for (const Kind& kind : kinds_) {
        for (const std::uint32_t pattern : kind.patterns) counts[pattern] += kind.agreeing;
    }
    return counts;
}

std::vector<std::uint64_t> MoveCensus::count_by_pattern(std::span<const MoveKind> moves) const {
    std::vector<std::uint64_t> counts(patterns_.size());
    for (const MoveKind kind : moves) {
        for (const std::uint32_t pattern : kinds_[kind].patterns) ++counts[pattern];
    }
    return counts;
}

std::vector<Lead> MoveCensus::leads(std::span<const MoveKind> differing, std::size_t most) const {
    const std::vector<std::uint64_t> agreeing = agreeing_by_pattern();
    double all_agreeing = 1;  // So that an engine that is wrong in everything still has its commonest first.
    for (const Kind& kind : kinds_) all_agreeing += static_cast<double>(kind.agreeing);

    std::vector<std::uint64_t> counts = count_by_pattern(differing);
    std::vector<std::size_t> left(differing.size());
    std::iota(left.begin(), left.end(), 0);
    std::vector<Lead> found;
    while (!left.empty() && found.size() < most) {
        // Of patterns that match the same moves, the plainest: the moves say nothing for any further circumstance.
        const auto rank = [&](std::uint32_t pattern) {
            const double gained = gain(static_cast<double>(counts[pattern]), static_cast<double>(agreeing[pattern]),
                                       static_cast<double>(left.size()), all_agreeing);
            return std::tuple(counts[pattern] > 0, std::round(gained * 1000), -detail_of(patterns_[pattern]));
        };
        std::uint32_t best = 0;
        for (std::uint32_t pattern = 1; pattern < patterns_.size(); ++pattern) {
            if (counts[pattern] > 0 && rank(pattern) > rank(best)) best = pattern;
        }
        Lead& lead = found.emplace_back(Lead{patterns_[best], {}, agreeing[best]});
        std::erase_if(left, [&](std::size_t move) {
            const std::vector<std::uint32_t>& matching = kinds_[differing[move]].patterns;
            if (!std::ranges::binary_search(matching, best)) return false;
            lead.members.push_back(move);
            for (const std::uint32_t pattern : matching) --counts[pattern];
            return true;
        });
    }
    return found;
}

std::vector<bool> MoveCensus::are_like(std::span<const MoveKind> asked, std::span<const MoveKind> differing) const {
    const std::vector<std::uint64_t> agreeing = agreeing_by_pattern();
    const std::vector<std::uint64_t> counts = count_by_pattern(differing);
    const auto is_common = [&](std::uint32_t pattern) {
        return counts[pattern] >= 3 && 5 * counts[pattern] >= agreeing[pattern];
    };
    std::vector<bool> alike;
    for (const MoveKind kind : asked) alike.push_back(std::ranges::any_of(kinds_[kind].patterns, is_common));
    return alike;
}

}  // namespace datscope
