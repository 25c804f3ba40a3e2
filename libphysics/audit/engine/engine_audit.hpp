// Grading another engine's answers to the queries of `datprobe batch` (docs/model/queries.md 7).
#pragma once

#include <map>
#include <memory>
#include <string>

#include "libphysics/audit/engine/leads.hpp"
#include "libphysics/audit/engine/tiers.hpp"
#include "libphysics/audit/engine/verdict.hpp"

namespace datscope {

struct CaseTally {
    std::uint64_t passed = 0;
    std::uint64_t differing = 0;
    std::uint64_t too_close = 0;
    std::uint64_t unsupported = 0;
    std::uint64_t not_judged = 0;

    void add(CaseOutcome outcome);
    std::uint64_t judged() const { return passed + differing + too_close; }
    std::uint64_t cases() const { return judged() + unsupported + not_judged; }
};

/// A known slip, a lead, or one error of the engine.
struct DifferenceGroup {
    std::optional<NamedSlip> slip;
    Encounter pattern{};               ///< A lead's.
    std::uint64_t agreeing_moves = 0;  ///< That met the same as a lead's.
    std::vector<std::string> cases{};  ///< The names. A case may be among those of several slips, or of one lead.
    std::shared_ptr<const CaseDifference> example{};  ///< A short one. Null only for a small group among very many.
};

struct EngineGrade {
    static constexpr std::size_t max_families = 200;  ///< Further ones share the name "...".
    static constexpr std::size_t max_leads = 30;      ///< And as many different errors.

    CaseTally all;  ///< Without the trivial cases, as are the next two.
    std::array<CaseTally, all_tiers.size()> by_tier;
    std::map<std::string, CaseTally> by_family;
    std::array<CaseTally, all_tiers.size()> trivial;

    std::array<std::uint64_t, answer_key_count> compared{};  ///< In how many cases each key was.
    AnswerKeys offered;
    std::uint64_t moves = 0;       ///< Compared, up to the first difference of each case.
    std::uint64_t unexpected = 0;  ///< Cases whose expected answer is not the model's.

    std::vector<DifferenceGroup> slips;  ///< Each list has the worst first.
    std::vector<DifferenceGroup> leads;
    std::vector<DifferenceGroup> failures;  ///< Errors in place of answers, by their words. The commonest first.
    std::uint64_t ungrouped = 0;            ///< Differences in none of the three.
    std::array<std::uint64_t, answer_key_count> first_differing{};  ///< In how many cases each key was the one.
    std::shared_ptr<const CaseDifference> trivial_example;          ///< The first trivial case that differs.
};

/// It keeps a name and a few numbers for each case that differs, and only the shortest of them whole.
class EngineAudit {
public:
    /// A difference that `is_accepted` is counted, and is part of no cause.
    void add(const EngineCase& asked, const ModelAnswer& model, const CaseVerdict& verdict, bool is_accepted);
    EngineGrade finish() &&;

private:
    struct Differing {
        std::string name;
        MoveKind kind = 0;
        SlipSet slips;
        const CaseTally* controls = nullptr;  ///< Those of its family that depend on no slip.
        Symptom symptom = Symptom::strays;
        bool ignores_flag = false;
        bool is_accepted = false;
        std::weak_ptr<const CaseDifference> whole;
    };

    /// Gives the controls of its family.
    const CaseTally& count(const EngineCase& asked, const CaseVerdict& verdict);
    void add_failure(const std::shared_ptr<const CaseDifference>& whole);
    void keep_if_short(const std::pair<Encounter, std::size_t>& shelf,
                       const std::shared_ptr<const CaseDifference>& example);
    std::vector<NamedSlip> slips_shown() const;
    DifferenceGroup group_of(std::span<const std::size_t> members, const SlipSet& unwanted) const;

    EngineGrade grade_;
    MoveCensus census_;
    std::vector<Differing> differing_;
    std::vector<SlipSet> passed_with_slips_;
    std::map<std::string, CaseTally> controls_;
    /// By what the move met, and by the slips of its case.
    std::map<std::pair<Encounter, std::size_t>, std::vector<std::shared_ptr<const CaseDifference>>> examples_;
};

}  // namespace datscope
