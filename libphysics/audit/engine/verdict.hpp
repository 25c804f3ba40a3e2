// One case, and what an engine's answer to it comes to.
#pragma once

#include <memory>
#include <string>

#include "libphysics/audit/engine/encounter.hpp"
#include "libphysics/audit/engine/slips.hpp"
#include "libphysics/audit/finding.hpp"

namespace datscope {

struct EngineCase {
    std::string name;
    std::string family;
    std::uint64_t line = 0;  ///< In its file; 0 for one of our trivial cases.
    BatchQuery query;
    std::optional<Transcript> expected{};  ///< The model gives whatever this leaves out.
    SlipSet slips{};

    bool is_trivial() const { return line == 0; }
};

struct EngineAnswer {
    Transcript transcript;
    bool is_unsupported = false;
    std::optional<std::string> failure{};  ///< What it gave in place of an answer, in words.
};

enum class CaseOutcome : std::uint8_t {
    passed,
    differs,
    too_close,
    unsupported,
    not_judged,  ///< The answer has no fault, and lacks what a pass needs.
};

/// The first moment at which an engine's answer is not retail's.
struct CaseDifference {
    std::string name;
    BatchQuery query;  ///< Up to that move.
    AnswerDifference difference;
    std::optional<Position> from;  ///< Where retail's move began.
    Moment retail;                 ///< Each has no keys if that answer has ended before.
    Moment engine;
    std::optional<std::string> failure;
    Explanation explanation;

    /// "move 3", "frame 12", "the start" or "the answer"
    std::string moment_text() const;
    /// One sentence.
    std::string message() const;
    Symptom symptom() const;
};

struct CaseVerdict {
    CaseOutcome outcome = CaseOutcome::passed;
    AnswerKeys compared{};
    AnswerKeys offered{};  ///< Those that retail's answer has.
    std::shared_ptr<const CaseDifference> difference{};
    bool model_is_not_expected = false;  ///< The case's expected answer is not the model's.
    bool ignores_flag = false;  ///< In a case with slips: the answer is that of a mover without one of its flags.
};

CaseVerdict judge_case(QueryRunner& runner, const EngineCase& asked, const ModelAnswer& model,
                       const EngineAnswer& answer);

/// For a verdict that has a difference.
Finding finding_of(const EngineCase& asked, const CaseVerdict& verdict);
/// Its values as a finding has them.
Side side_of(const Moment& moment);

}  // namespace datscope
