#include "libphysics/audit/cause_check.hpp"

#include <algorithm>
#include <utility>

namespace datscope {

void CauseCheck::hold(Finding finding) {
    if (!finding.suspects.empty()) likeliest_.add(finding.suspects.front());
    for (const RuleSet suspect : finding.suspects) {
        suspected_.add(suspect);
        if (finding.kind == FindingKind::phantom_object) ++phantoms_[{*finding.landblock, suspect.rules().front()}];
    }
    if (finding.kind == FindingKind::missing_object) balance_of_missing_ += finding.suspects.empty() ? -1 : 1;
    held_.push_back(std::move(finding));
}

void CauseCheck::clear(Rule rule) {
    suspected_.remove(rule);
    likeliest_.remove(rule);
    cleared_.add(rule);
}

void CauseCheck::weigh(CellLocator& cells, const LandblockStructure& block, const Object& object,
                       const std::function<bool(const ClientObject&)>& fits) {
    for (const Rule rule : rules_that_concern(object, suspected_).rules()) {
        RuleSet with_others = likeliest_;
        with_others.add(rule);
        if (!fits(apply_rules(cells, block, object, {rule})) && !fits(apply_rules(cells, block, object, with_others)))
            clear(rule);
    }
}

void CauseCheck::weigh_kept_objects(CellLocator& cells, const LandblockObjects& block,
                                    std::span<const ObjectKind> kinds) {
    RuleCounts expected;
    for (const auto& [rule, object] : objects_kept_by(cells, block, suspected_)) {
        if (std::ranges::count(kinds, object.kind) == 0) continue;
        if (!apply_rules(cells, *block.structure, object, suspected_).shapes.empty() && object.is_solid())
            expected.count(rule);
    }
    for (const Rule rule : suspected_.rules()) {
        const auto found = phantoms_.find({block.structure->id, rule});
        if (expected[rule] > (found == phantoms_.end() ? 0 : found->second)) clear(rule);
    }
}

void CauseCheck::release(const FindingSink& report) {
    for (Finding& finding : std::exchange(held_, {})) {
        const auto named =
            std::ranges::find_if(finding.suspects, [&](RuleSet rules) { return !rules.has_any(cleared_); });
        const bool is_one_of_many = finding.kind == FindingKind::missing_object && balance_of_missing_ < 0;
        if (named != finding.suspects.end() && !is_one_of_many) finding.departures = *named;
        report(std::move(finding));
    }
}

}  // namespace datscope
