#include "libphysics/audit/engine/engine_audit.hpp"

#include <algorithm>

namespace datscope {
namespace {

/// The best example is the easiest to follow: a plain mover, few moves, and a difference that can be seen.
auto awkwardness(const CaseDifference& example) {
    return std::tuple(example.difference.key != AnswerKey::position,
                      example.difference.moment + 2 * static_cast<std::size_t>(tier_of(example.query)),
                      example.explanation.reasons.size(), -example.difference.metres);
}

}  // namespace

void CaseTally::add(CaseOutcome outcome) {
    const std::array counts{&passed, &differing, &too_close, &unsupported, &not_judged};
    ++*counts.at(static_cast<std::size_t>(outcome));
}

const CaseTally& EngineAudit::count(const EngineCase& asked, const CaseVerdict& verdict) {
    grade_.all.add(verdict.outcome);
    grade_.by_tier.at(static_cast<std::size_t>(tier_of(asked.query))).add(verdict.outcome);
    const bool has_room =
        grade_.by_family.size() < EngineGrade::max_families || grade_.by_family.contains(asked.family);
    const std::string family = has_room ? asked.family : "...";
    grade_.by_family[family].add(verdict.outcome);
    CaseTally& controls = controls_[family];
    if (asked.slips.none()) controls.add(verdict.outcome);
    grade_.unexpected += verdict.model_is_not_expected ? 1 : 0;
    if (verdict.outcome == CaseOutcome::not_judged) return controls;
    grade_.offered |= verdict.offered;
    for (std::size_t key = 0; key < answer_key_count; ++key) grade_.compared.at(key) += verdict.compared[key] ? 1 : 0;
    return controls;
}

void EngineAudit::add(const EngineCase& asked, const ModelAnswer& model, const CaseVerdict& verdict, bool is_accepted) {
    const bool differs = verdict.outcome == CaseOutcome::differs;
    if (asked.is_trivial()) {
        grade_.trivial.at(static_cast<std::size_t>(tier_of(asked.query))).add(verdict.outcome);
        if (differs && !is_accepted && !grade_.trivial_example) grade_.trivial_example = verdict.difference;
        return;
    }
    const CaseTally& controls = count(asked, verdict);
    if (verdict.outcome == CaseOutcome::unsupported || verdict.outcome == CaseOutcome::not_judged) return;

    const std::size_t last = model.encounters.size() - 1;
    const std::size_t agreed = verdict.difference ? std::min(verdict.difference->difference.moment, last) : last + 1;
    grade_.moves += std::min(agreed, last);
    for (std::size_t moment = 0; moment < agreed; ++moment)
        census_.add_agreeing(census_.kind_of(model.encounters[moment]));
    if (verdict.outcome == CaseOutcome::passed && asked.slips.any()) passed_with_slips_.push_back(asked.slips);
    if (!differs) return;
    if (verdict.difference->failure) return is_accepted ? void() : add_failure(verdict.difference);
    if (const std::optional<AnswerKey> key = verdict.difference->difference.key; key && !is_accepted)
        ++grade_.first_differing.at(static_cast<std::size_t>(*key));
    if (verdict.model_is_not_expected) {  // Then no move of the model is at fault.
        grade_.ungrouped += is_accepted ? 0 : 1;
        return;
    }
    differing_.push_back({asked.name, census_.kind_of(model.encounters[agreed]), asked.slips, &controls,
                          verdict.difference->symptom(), verdict.ignores_flag, is_accepted, verdict.difference});
    if (is_accepted) return;
    if (asked.slips.any()) keep_if_short({{}, asked.slips.to_ulong()}, verdict.difference);
    for (const Encounter& met : model.encounters[agreed]) keep_if_short({met, 0}, verdict.difference);
}

void EngineAudit::add_failure(const std::shared_ptr<const CaseDifference>& whole) {
    std::vector<DifferenceGroup>& groups = grade_.failures;
    auto group =
        std::ranges::find(groups, whole->failure, [](const DifferenceGroup& one) { return one.example->failure; });
    if (group == groups.end() && groups.size() == EngineGrade::max_leads) {
        ++grade_.ungrouped;
        return;
    }
    if (group == groups.end()) group = groups.insert(group, {.example = whole});
    group->cases.push_back(whole->name);
    if (move_count(whole->query) < move_count(group->example->query)) group->example = whole;
    for (; group != groups.begin() && group->cases.size() > (group - 1)->cases.size(); --group)
        std::iter_swap(group, group - 1);
}

void EngineAudit::keep_if_short(const std::pair<Encounter, std::size_t>& shelf,
                                const std::shared_ptr<const CaseDifference>& example) {
    constexpr std::size_t kept = 8;
    constexpr std::size_t most_shelves = 5000;
    if (examples_.size() >= most_shelves && !examples_.contains(shelf)) return;
    auto& best = examples_[shelf];
    best.insert(
        std::ranges::upper_bound(best, awkwardness(*example), {}, [](const auto& one) { return awkwardness(*one); }),
        example);
    if (best.size() > kept) best.pop_back();
}

std::vector<NamedSlip> EngineAudit::slips_shown() const {
    std::vector<MoveKind> with_slips;
    std::vector<MoveKind> without;
    for (const Differing& one : differing_) (one.slips.any() ? with_slips : without).push_back(one.kind);
    const std::vector<bool> explained = census_.are_like(with_slips, without);

    std::vector<SlipTrial> trials;
    for (const Differing& one : differing_) {
        if (one.slips.none()) continue;
        const bool family_fails = one.controls->differing >= 3 && 3 * one.controls->differing >= one.controls->judged();
        trials.push_back({one.slips, true, family_fails || one.ignores_flag || explained[trials.size()], one.symptom});
    }
    for (const SlipSet& slips : passed_with_slips_) trials.push_back({slips});
    return name_slips(trials);
}

/// Its example depends on none of the `unwanted` slips, if that can be.
DifferenceGroup EngineAudit::group_of(std::span<const std::size_t> members, const SlipSet& unwanted) const {
    DifferenceGroup group;
    bool is_mixed = true;
    for (const std::size_t member : members) {
        const Differing& one = differing_[member];
        group.cases.push_back(one.name);
        const std::shared_ptr<const CaseDifference> whole = one.whole.lock();
        const bool mixes = (one.slips & unwanted).any();
        if (!whole || (group.example &&
                       std::pair(mixes, awkwardness(*whole)) >= std::pair(is_mixed, awkwardness(*group.example))))
            continue;
        group.example = whole;
        is_mixed = mixes;
    }
    return group;
}

EngineGrade EngineAudit::finish() && {
    const auto members_where = [&](const auto& wanted) {
        std::vector<std::size_t> members;
        for (std::size_t i = 0; i < differing_.size(); ++i) {
            if (!differing_[i].is_accepted && wanted(differing_[i].slips)) members.push_back(i);
        }
        return members;
    };
    SlipSet named;
    const std::vector<NamedSlip> shown = slips_shown();
    for (const NamedSlip& slip : shown) named.set(slip.slip);
    for (const NamedSlip& slip : shown) {
        const std::vector<std::size_t> members = members_where([&](const SlipSet& slips) { return slips[slip.slip]; });
        if (members.empty()) continue;
        grade_.slips.emplace_back(group_of(members, SlipSet(named).reset(slip.slip))).slip = slip;
    }

    const std::vector<std::size_t> rest = members_where([&](const SlipSet& slips) { return (slips & named).none(); });
    std::vector<MoveKind> kinds(rest.size());
    std::ranges::transform(rest, kinds.begin(), [&](std::size_t member) { return differing_[member].kind; });
    grade_.ungrouped += rest.size();
    for (Lead& lead : census_.leads(kinds, EngineGrade::max_leads)) {
        for (std::size_t& member : lead.members) member = rest[member];
        DifferenceGroup& group = grade_.leads.emplace_back(group_of(lead.members, {}));
        group.pattern = lead.pattern;
        group.agreeing_moves = lead.agreeing_moves;
        grade_.ungrouped -= lead.members.size();
    }
    return std::move(grade_);
}

}  // namespace datscope
