#include "tools/engine/grading.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/engine/grade_report.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

std::size_t hash_of_name(std::string_view name) {
    return std::hash<std::string>()(lower_case(name));
}

Finding engine_failure(const Problem& problem, const CaseLine* line, std::uint64_t number) {
    Finding finding{FindingKind::engine_failed};
    finding.message = fmt::format("The engine {}.", problem.message);
    if (line != nullptr) finding.id = line->asked.name;
    finding.details.push_back({"case", line != nullptr ? Detail::Value(line->asked.name) : std::nullopt, ""});
    if (number != 0) finding.details.push_back(line_detail(number));
    return finding;
}

}  // namespace

Grading::Grading(const World& world, AnswerSource& source, FindingReport& report, Tier level)
    : world_(world), runner_(world), source_(source), report_(report), level_(level) {}

void Grading::grade_file(TextInput& cases, bool may_lack_answers) {
    may_lack_answer_ = may_lack_answers && !source_.is_live();
    const auto grade = [&](const TextLine& line) {
        const Result<CaseLine> parsed = parse_case_line(line.text, line.number, unknown_keys_);
        if (parsed || line.text.find('{') != std::string_view::npos) {
            grade_line(parsed, line.number);
        } else {
            note_unusable(line.number, parsed.error());
            source_.pass_remark();
        }
        return Result<void>();
    };
    const Result<void> read =
        cases.for_each_line(grade, [&](const BadLine& line) { grade_line(failure(line.problem), line.number); });
    if (read) return;
    note_unusable(cases.lines_read() + 1, read.error());
    has_stopped_ = true;
}

void Grading::grade_line(const Result<CaseLine>& line, std::uint64_t number) {
    const bool is_above_level = line && tier_of(line->asked.query) > level_;
    if (has_stopped_ && line) {
        ++(is_above_level ? above_level_ : unasked_);
        return;
    }
    if (line && !is_above_level) {
        const QueryResult<ModelAnswer> model = ask_model(runner_, line->asked.query);
        if (model) {
            grade_trivial_cases(line->asked.query);
            return grade_case(*line, *model);
        }
        note_unusable(number, {model.error().cause, "the model has no answer: " + model.error().message});
    }
    above_level_ += is_above_level ? 1 : 0;
    if (!line) note_unusable(number, line.error());
    if (!source_.is_live()) ask(line ? &*line : nullptr, number);
}

void Grading::grade_trivial_cases(const BatchQuery& first) {
    const Tier tier = tier_of(first);
    if (!source_.is_live() || !begun_tiers_.insert(tier).second) return;
    int number = 0;
    for (BatchQuery& query : trivial_queries(world_, runner_, tier, landblock_of(first))) {
        const CaseLine line{{fmt::format("trivial/{}-{}", name_of(tier), ++number), "trivial", 0, std::move(query)},
                            ""};
        grade_case(line, require(ask_model(runner_, line.asked.query)));
    }
}

std::optional<EngineAnswer> Grading::ask(const CaseLine* line, std::uint64_t number) {
    if (has_stopped_) return std::nullopt;
    Result<EngineAnswer> answer = source_.answer(line);
    const bool is_excused =
        std::exchange(may_lack_answer_, false) && !answer && answer.error().cause == Cause::truncated;
    if (answer) return std::move(*answer);
    has_stopped_ = true;
    if (!is_excused) note_failure(answer.error(), line, number);
    return std::nullopt;
}

void Grading::note_failure(const Problem& problem, const CaseLine* line, std::uint64_t number) {
    if (has_judged_) report_.add(engine_failure(problem, line, number));
    failure_ = problem.message + (line != nullptr ? fmt::format(" (at case {})", excerpt(line->asked.name)) : "");
    if (line != nullptr || first_complaint_.empty()) first_complaint_ = "the engine " + failure_;
    is_miscounted_ = problem.cause != Cause::io_error;
}

std::string Grading::failure_text(bool is_out_of_step) const {
    if (failure_.empty()) return "";
    return fmt::format("The engine {}.\n{}\n\n", failure_,
                       is_out_of_step ? fmt::format("Every case from {} on differs, so its answers are probably out of "
                                                    "step from there, and no cause is given.",
                                                    excerpt(first_in_that_row_))
                                      : "What follows is of the cases before that.");
}

void Grading::grade_case(const CaseLine& line, const ModelAnswer& model) {
    constexpr std::uint64_t most_drawn = 500;
    const EngineCase& asked = line.asked;
    const std::optional<EngineAnswer> answer = ask(&line, asked.line);
    if (!answer) {
        unasked_ += asked.is_trivial() ? 0 : 1;
        return;
    }
    const CaseVerdict verdict = judge_case(runner_, asked, model, *answer);
    if (verdict.outcome != CaseOutcome::unsupported && verdict.outcome != CaseOutcome::not_judged) {
        judged_names_.insert(hash_of_name(asked.name));
        has_judged_ = true;
        for (Finding& finding : std::exchange(early_findings_, {})) report_.add(std::move(finding));
    }
    if (verdict.outcome == CaseOutcome::passed) differing_in_a_row_ = 0;
    if (verdict.outcome == CaseOutcome::differs && ++differing_in_a_row_ == 1) first_in_that_row_ = asked.name;
    const auto draw = [&](WalkScene& scene) {
        if (++drawn_ <= most_drawn) add_paths(scene, *verdict.difference);
    };
    const bool is_accepted = verdict.difference && report_.add(finding_of(asked, verdict), draw);
    audit_.add(asked, model, verdict, is_accepted);
}

void Grading::note_unusable(std::uint64_t number, const Problem& problem) {
    if (++unusable_ > LineTally::max_complaints) return;
    if (first_complaint_.empty()) first_complaint_ = fmt::format("line {} of the cases: {}", number, problem.message);
    Finding finding{FindingKind::unreadable_line};
    finding.message = "A case is not judged: " + problem.message;
    finding.details.push_back(line_detail(number));
    if (has_judged_) {
        report_.add(std::move(finding));
    } else {
        early_findings_.push_back(std::move(finding));
    }
}

Coverage Grading::coverage_of(const EngineGrade& grade) {
    Coverage coverage;
    coverage.kinds = {FindingKind::different_answer, FindingKind::engine_failed};
    coverage.bears_on = [this](FindingKind /*kind*/, const Finding& pattern) {
        return pattern.id ? judged_names_.contains(hash_of_name(*pattern.id)) : above_level_ == 0;
    };
    coverage.unknown_keys = unknown_keys_;
    coverage.unknown_keys.add_all(source_.unknown_keys);
    coverage.judged("cases", grade.all.judged(), counted(grade.all.judged(), "case"));
    coverage.judged("moves", grade.moves, counted(grade.moves, "move") + " up to their first differences");
    coverage.judged("skipped_lines", source_.skipped_lines);
    coverage.judged("above_level", above_level_);
    coverage.judged("unexpected", grade.unexpected);
    coverage.left_alone("unsupported", grade.all.unsupported,
                        counted(grade.all.unsupported, "case") + " that the engine does not support");
    coverage.left_alone(
        "too_few_keys", grade.all.not_judged,
        counted(grade.all.not_judged, "answer") + " without a position for each move or the like, or of over 64 MiB");
    coverage.left_alone("unanswered", unasked_, counted(unasked_, "case") + " after the engine's last answer");
    coverage.left_alone("unreadable_lines", unusable_,
                        counted(unusable_, "line") + " of the cases that cannot be read or answered");
    return coverage;
}

void Grading::finish(std::string_view dats, std::size_t causes_shown) {
    const Result<void> ended = has_stopped_ ? Result<void>() : source_.finish();
    EngineGrade grade = std::move(audit_).finish();
    Coverage coverage = coverage_of(grade);
    if (!has_judged_ || (grade.all.judged() == 0 && !grade.trivial_example && !has_stopped_)) {
        if (!first_complaint_.empty()) refuse("nothing was judged: " + first_complaint_);
        std::string reasons = coverage.text();
        std::ranges::replace(reasons, '\n', ' ');
        refuse("nothing was judged. " + (!reasons.empty()   ? reasons
                                         : above_level_ > 0 ? "Every case is above --level."
                                                            : "There are no cases."));
    }
    if (!ended) note_failure(ended.error(), nullptr, 0);
    const bool is_out_of_step = is_miscounted_ && !source_.is_paired && differing_in_a_row_ >= 3;
    if (is_out_of_step) {
        grade.slips = grade.leads = grade.failures = {};
        grade.first_differing = {};
        grade.ungrouped = grade.all.differing;
    }

    const GradeReport report{grade, dats, causes_shown};
    std::string text = failure_text(is_out_of_step) + report.text();
    if (above_level_ > 0) text += fmt::format("Left out: {} above --level.\n", counted(above_level_, "case"));
    if (source_.skipped_lines > 0)
        text += fmt::format("Skipped: {} of the engine's output that {} no answer in JSON.\n",
                            counted(source_.skipped_lines, "line"), source_.skipped_lines == 1 ? "is" : "are");
    if (grade.unexpected > 0) {
        text += fmt::format(
            "Doubt: {} an answer that the model does not give on these DATs. The engine was held to it; were the cases "
            "made for others?\n",
            counted(grade.unexpected, "case expects", "cases expect"));
    }
    report_.finish({text, [&](JsonWriter& json) { report.write_summary_fields(json); },
                    [&](JsonWriter& json) { report.write_causes(json); }, std::move(coverage)});
}

}  // namespace datscope::tools
