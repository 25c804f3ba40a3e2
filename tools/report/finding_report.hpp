// A report that is a list of findings, some of which may be accepted.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "datscope/physics/survey.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/report/accept_list.hpp"
#include "tools/report/digest.hpp"
#include "tools/report/report.hpp"

namespace datscope::tools {

/// --accept, --write-accept and --worst.
struct FindingOptions {
    std::optional<std::string> accept;
    std::optional<std::string> write_accept;
    std::optional<double> worst;
};

/// What a command says besides its findings. Any of it may be left empty.
struct ReportSummary {
    /// Whole lines that lead the text form.
    std::string text;
    /// Writes keys into `summary`. The report adds `judged`, `findings`, `errors`, `warnings`, `notes`, `accepted` and
    /// `by_finding`.
    std::function<void(JsonWriter&)> write_fields;
    /// Writes further keys beside `summary` and `findings`.
    std::function<void(JsonWriter&)> write_sections;
    Coverage coverage{};
};

/// JSON and scenes have every finding. Text has only the worst few of each cause, which is a kind with its departures.
class FindingReport {
public:
    FindingReport(ReportHost& host, const FindingOptions& options, std::string_view name);

    /// A scene shows this whether or not it has findings.
    void show(const Selection& selection);

    /// Whether it is accepted. `draw` adds to a scene what the finding itself does not hold.
    bool add(Finding finding, const std::function<void(WalkScene&)>& draw = {});
    /// `add`, for an audit that takes a sink.
    FindingSink sink();

    /// For a list of the command's own, which is too long to be held.
    Report& whole() { return report_; }

    /// Ends the report, and makes the exit status 1 if an error or a warning was not accepted.
    void finish(ReportSummary summary);

private:
    /// `label` is null unless the finding is accepted.
    void tell(Finding finding, const std::string* label);
    void correct_cells(Finding& finding);
    std::string closing_text(const ReportSummary& summary);
    void write_closing_fields(JsonWriter& json, const ReportSummary& summary);

    ReportHost& host_;
    Digest digest_;
    Report report_;
    AcceptList accept_list_;
    std::optional<Output> accept_output_;
    /// With --accept, the new entries wait here until it is known which of the old ones stay.
    std::optional<std::string> new_entries_;
    std::optional<PlacesToGo> to_go_;

    std::uint64_t findings_ = 0;
    std::uint64_t accepted_ = 0;
    std::map<Severity, std::uint64_t> by_severity_;  ///< Without the accepted.
    std::map<std::string_view, std::uint64_t> by_kind_;
    std::map<std::string, std::uint64_t> by_label_;
};

}  // namespace datscope::tools
