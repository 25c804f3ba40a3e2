// Putting cases to an engine one after another, and telling a report what comes of each.
#pragma once

#include <set>

#include "tools/engine/answer_source.hpp"
#include "tools/report/finding_report.hpp"

namespace datscope::tools {

class Grading {
public:
    /// Cases above the `level` are left out. All that is given must outlive it.
    Grading(const World& world, AnswerSource& source, FindingReport& report, Tier level);

    /// With `may_lack_answers`, a file of answers that ends just before these cases is no fault.
    void grade_file(TextInput& cases, bool may_lack_answers);
    /// Refuses if nothing was judged.
    void finish(std::string_view dats, std::size_t causes_shown);

private:
    void grade_line(const Result<CaseLine>& line, std::uint64_t number);
    void grade_trivial_cases(const BatchQuery& first);
    void grade_case(const CaseLine& line, const ModelAnswer& model);
    /// Nothing once the engine has failed.
    std::optional<EngineAnswer> ask(const CaseLine* line, std::uint64_t number);
    void note_failure(const Problem& problem, const CaseLine* line, std::uint64_t number);
    std::string failure_text(bool is_out_of_step) const;
    void note_unusable(std::uint64_t number, const Problem& problem);
    Coverage coverage_of(const EngineGrade& grade);

    const World& world_;
    QueryRunner runner_;
    AnswerSource& source_;
    FindingReport& report_;
    Tier level_;
    EngineAudit audit_;
    UnknownKeys unknown_keys_;

    std::set<Tier> begun_tiers_;
    std::set<std::size_t> judged_names_;  ///< Their hashes, by which an entry of an accept file is known to be unused.
    /// They wait until something is judged, since a run that judges nothing is refused and writes no report.
    std::vector<Finding> early_findings_;
    bool has_judged_ = false;
    bool may_lack_answer_ = false;
    bool has_stopped_ = false;
    std::string first_complaint_;
    std::string failure_;                   ///< How the engine failed, in a sentence. Empty if it has not.
    bool is_miscounted_ = false;            ///< That was by too few answers or too many.
    std::uint64_t differing_in_a_row_ = 0;  ///< The latest cases, from the next one on.
    std::string first_in_that_row_;

    std::uint64_t drawn_ = 0;
    std::uint64_t above_level_ = 0;
    std::uint64_t unusable_ = 0;
    std::uint64_t unasked_ = 0;
};

}  // namespace datscope::tools
