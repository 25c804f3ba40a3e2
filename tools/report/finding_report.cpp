#include "tools/report/finding_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libdat/support/text.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_table.hpp"
#include "tools/report/finding_format.hpp"

namespace datscope::tools {
namespace {

constexpr double max_worst = 10'000;

std::optional<std::size_t> examples_wanted(std::optional<double> worst) {
    if (!worst) return std::nullopt;
    if (*worst < 0 || *worst > max_worst || *worst != std::floor(*worst)) {
        refuse(fmt::format("--worst takes a whole number from 0 to {}; --json lists every finding", max_worst));
    }
    return static_cast<std::size_t>(*worst);
}

}  // namespace

FindingReport::FindingReport(ReportHost& host, const FindingOptions& options, std::string_view name)
    : host_(host), digest_(examples_wanted(options.worst)), report_(host, name) {
    if (options.accept) accept_list_ = AcceptList::read(*options.accept);
    if (options.accept) new_entries_.emplace();
    if (options.write_accept) accept_output_.emplace(to_path(*options.write_accept));
    report_.begin_list("findings");
}

void FindingReport::show(const Selection& selection) {
    report_.tell({.scene = [&](WalkScene& scene) { scene.add_selection(selection); }});
}

bool FindingReport::add(Finding finding, const std::function<void(WalkScene&)>& draw) {
    const std::string* label = accept_list_.label_for(finding);
    // An entry for lines that were not judged would have nothing to go by, and so accept every later one too.
    const bool is_acceptable = finding.severity != Severity::note && finding.kind != FindingKind::unreadable_line &&
                               finding.kind != FindingKind::over_limit && finding.kind != FindingKind::engine_failed;
    if (accept_output_ && is_acceptable && label == nullptr) {
        const std::string entry = accept_line(
            finding, finding.departures.empty() ? std::string(name_of(finding.kind)) : to_string(finding.departures));
        if (new_entries_) {
            *new_entries_ += entry;
        } else {
            accept_output_->write(entry);
        }
    }
    tell(std::move(finding), label);
    if (draw) report_.tell({.scene = draw});
    return label != nullptr;
}

/// So that `datprobe at` accepts its @teleloc lines. A scene sees to its own.
void FindingReport::correct_cells(Finding& finding) {
    if (!host_.has_world()) return;
    if (!to_go_) to_go_.emplace(host_.world());
    if (finding.place) finding.place = (*to_go_)(*finding.place);
    for (Detail& detail : finding.client.details) {
        auto* places = std::get_if<std::vector<Position>>(&detail.value);
        if (places != nullptr) std::ranges::transform(*places, places->begin(), std::ref(*to_go_));
    }
}

FindingSink FindingReport::sink() {
    return [this](Finding finding) { add(std::move(finding)); };
}

void FindingReport::tell(Finding finding, const std::string* label) {
    ++findings_;
    ++by_kind_[name_of(finding.kind)];
    if (label != nullptr) ++accepted_;
    ++(label != nullptr ? by_label_[*label] : by_severity_[finding.severity]);
    const auto keep_for_the_end = [&] {
        if (label == nullptr) digest_.add(std::move(finding));
        return std::string();
    };
    const auto write = [&](JsonWriter& json) {
        correct_cells(finding);
        write_finding_fields(json.begin_object(), finding);
        json.field("accepted", label != nullptr ? std::optional<std::string_view>(*label) : std::nullopt).end_object();
    };
    report_.tell({std::ref(keep_for_the_end), write, [&](WalkScene& scene) { add_finding(scene, finding, label); }});
}

void FindingReport::write_closing_fields(JsonWriter& json, const ReportSummary& summary) {
    if (summary.write_sections) summary.write_sections(json);
    json.key("summary").begin_object();
    if (summary.write_fields) summary.write_fields(json);
    json.field("judged", summary.coverage).field("findings", findings_).field("errors", by_severity_[Severity::error]);
    json.field("warnings", by_severity_[Severity::warning]).field("notes", by_severity_[Severity::note]);
    json.field("accepted", accepted_).key("by_finding").begin_object();
    for (const auto& [kind, count] : by_kind_) json.field(kind, count);
    json.end_object().end_object();
}

std::string FindingReport::closing_text(const ReportSummary& summary) {
    std::string text = summary.text + summary.coverage.text() + '\n';
    if (accepted_ > 0) {
        TextTable labels({">findings", "label"});
        for (const auto& [label, count] : by_label_) labels.add_row({with_commas(count), excerpt(label)});
        text += fmt::format("{} accepted:\n{}\n", counted(accepted_, "finding"), labels.text());
    }
    if (findings_ == 0)
        return text + (summary.coverage.is_whole() ? "No findings.\n" : "No findings in what was judged.\n");
    text +=
        fmt::format("{}, {}, {}.\n", counted(by_severity_[Severity::error], "error"),
                    counted(by_severity_[Severity::warning], "warning"), counted(by_severity_[Severity::note], "note"));
    digest_.for_each_example([this](Finding& example) { correct_cells(example); });
    return text + digest_.text(static_cast<std::size_t>(std::ranges::count(text, '\n')));
}

void FindingReport::finish(ReportSummary summary) {
    if (host_.has_world()) summary.coverage.left_alone(host_.world());
    for (Finding& note : accept_list_.unused_entries(summary.coverage)) tell(std::move(note), nullptr);
    if (by_severity_[Severity::error] + by_severity_[Severity::warning] > 0) host_.found_something();
    host_.hold_to(summary.coverage);
    if (accept_output_) {
        accept_output_->write(accept_list_.kept_lines(summary.coverage) + new_entries_.value_or(""));
        accept_output_->commit();
    }
    const auto say_what_was_judged = [&](WalkScene& scene) {
        if (findings_ > 0 && summary.coverage.is_whole()) return;
        scene.add_note({.group = "Result",
                        .title = findings_ == 0 ? "No findings" : "What was judged",
                        .text = summary.coverage.text()});
    };
    report_.end_list();
    report_.finish({[&] { return closing_text(summary); },
                    [&](JsonWriter& json) { write_closing_fields(json, summary); }, say_what_was_judged});
}

}  // namespace datscope::tools
