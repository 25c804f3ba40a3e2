#include "tools/dataudit/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "libdat/support/os.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/scene_output.hpp"
#include "tools/dataudit/accept_list.hpp"
#include "tools/dataudit/digest.hpp"
#include "tools/dataudit/finding_format.hpp"
#include "tools/dataudit/finding_scene.hpp"
#include "tools/formats/text_table.hpp"
#include "tools/formats/words.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t json_piece_size = std::size_t{64} << 10;
constexpr double max_worst = 10'000;

std::optional<std::size_t> examples_wanted(std::optional<double> worst) {
    if (!worst) return std::nullopt;
    if (*worst < 0 || *worst > max_worst || *worst != std::floor(*worst)) {
        refuse(fmt::format("--worst takes a whole number from 0 to {}; --json lists every finding", max_worst));
    }
    return static_cast<std::size_t>(*worst);
}

}  // namespace

void add_report_options(Command& command, ReportOptions& options) {
    command.reads_dats();
    writes_output_or_scene(command);
    command.offers_json();
    command.option("--worst,--show", "N", options.worst,
                   "Show this many findings of each cause in the text (default: up to 3)");
    command.option("--accept", "FILE", options.accept, "Known findings, which are reported but do not fail the run");
    command.option("--write-accept", "FILE", options.write_accept,
                   "Write a file for --accept that lists this run's errors and warnings");
}

struct Report::State {
    Context& context;
    Digest digest;
    AcceptList accept_list;
    std::optional<Output> accept_output;
    JsonWriter json;
    bool as_json = context.wants_json();
    std::optional<WorldScene> scene;

    std::uint64_t findings = 0;
    std::uint64_t accepted = 0;
    std::map<Severity, std::uint64_t> by_severity;  ///< Without the accepted.
    std::map<std::string_view, std::uint64_t> by_kind;
    std::map<std::string, std::uint64_t> by_label;

    /// Every finding passes through here. `label` is null unless it is accepted.
    void record(Finding finding, const std::string* label);
    void flush_json();
    void finish_json(const ReportSummary& summary);
    void finish_text(const ReportSummary& summary);
    void finish_scene();
};

void Report::State::record(Finding finding, const std::string* label) {
    ++findings;
    ++by_kind[finding.kind];
    if (label != nullptr) {
        ++accepted;
        ++by_label[*label];
    } else {
        ++by_severity[finding.severity];
    }

    if (scene) {
        add_finding(*scene, finding, label);
        require(scene->status());
    } else if (as_json) {
        write_finding_fields(json.begin_object(), finding);
        json.field("accepted", label != nullptr ? std::optional<std::string_view>(*label) : std::nullopt).end_object();
        if (json.text().size() >= json_piece_size) flush_json();
    } else if (label == nullptr) {
        digest.add(std::move(finding));
    }
}

void Report::State::flush_json() {
    context.out().write_json(json.text());
    json.clear_text();
}

void Report::State::finish_json(const ReportSummary& summary) {
    json.end_array();
    if (summary.write_sections) summary.write_sections(json);
    json.key("summary").begin_object();
    if (summary.write_fields) summary.write_fields(json);
    json.field("findings", findings).field("errors", by_severity[Severity::error]);
    json.field("warnings", by_severity[Severity::warning]).field("notes", by_severity[Severity::note]);
    json.field("accepted", accepted).key("by_finding").begin_object();
    for (const auto& [kind, count] : by_kind) json.field(kind, count);
    json.end_object().end_object().end_object().end_line();
    flush_json();
}

void Report::State::finish_text(const ReportSummary& summary) {
    std::string text = summary.text.empty() ? "" : summary.text + '\n';
    if (accepted > 0) {
        TextTable labels({">findings", "label"});
        for (const auto& [label, count] : by_label) labels.add_row({with_commas(count), excerpt(label)});
        text += fmt::format("{} accepted:\n{}\n", counted(accepted, "finding"), labels.text());
    }
    if (findings == 0) {
        text += "No findings.\n";
    } else {
        text += fmt::format("{}, {}, {}.\n", counted(by_severity[Severity::error], "error"),
                            counted(by_severity[Severity::warning], "warning"),
                            counted(by_severity[Severity::note], "note"));
    }
    context.out().write(text + digest.text(static_cast<std::size_t>(std::ranges::count(text, '\n'))));
}

void Report::State::finish_scene() {
    if (findings == 0) scene->add_note({.group = "Result", .title = "No findings"});
    write_scene(context, std::move(*scene));
}

Report::Report(Context& context, const ReportOptions& options, std::string_view name)
    : state_(new State{context, Digest(examples_wanted(options.worst))}) {
    if (wants_scene(context)) state_->scene.emplace(context.world(), scene_title("dataudit", context));
    if (options.accept) state_->accept_list = AcceptList::read(*options.accept);
    if (options.write_accept) state_->accept_output.emplace(os::to_path(*options.write_accept));
    state_->json.begin_object().field("schema", fmt::format("datscope.{}/1", name)).key("findings").begin_array();
}

Report::~Report() = default;

void Report::show(const Selection& selection) {
    if (!state_->scene) return;
    state_->scene->add_selection(selection);
    require(state_->scene->status());
}

void Report::add(Finding finding) {
    const std::string* label = state_->accept_list.label_for(finding);
    // An entry for an unreadable line would have nothing to go by, and so accept every later one too.
    const bool is_acceptable = finding.severity != Severity::note && finding.kind != "unreadable_line";
    if (state_->accept_output && (is_acceptable || label != nullptr)) {
        const std::string_view cause = finding.departure.empty() ? finding.kind : finding.departure;
        state_->accept_output->write(accept_line(finding, label != nullptr ? *label : cause));
    }
    state_->record(std::move(finding), label);
}

FindingSink Report::sink() {
    return [this](Finding finding) { add(std::move(finding)); };
}

void Report::finish(const ReportSummary& summary) {
    for (Finding& note : state_->accept_list.unused_entries()) state_->record(std::move(note), nullptr);
    if (state_->by_severity[Severity::error] + state_->by_severity[Severity::warning] > 0)
        state_->context.found_something();
    if (state_->accept_output) state_->accept_output->commit();
    if (state_->scene) {
        state_->finish_scene();
    } else if (state_->as_json) {
        state_->finish_json(summary);
    } else {
        state_->finish_text(summary);
    }
}

}  // namespace datscope::tools
