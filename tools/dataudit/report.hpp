// The one way out for the findings of every dataudit command.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "libphysics/audit/finding.hpp"
#include "libphysics/world/selection.hpp"
#include "tools/cli/command.hpp"
#include "tools/formats/json_writer.hpp"

namespace datscope::tools {

struct ReportOptions {
    std::optional<std::string> accept;
    std::optional<std::string> write_accept;
    std::optional<double> worst;
};

/// The DAT options, -o, --json, --worst, --accept and --write-accept.
void add_report_options(Command& command, ReportOptions& options);

/// What a command says besides its findings. Any of it may be left empty.
struct ReportSummary {
    /// Whole lines that lead the text form.
    std::string text;
    /// Writes keys into `summary`. The report adds `findings`, `errors`, `warnings`, `notes`, `accepted` and
    /// `by_finding`.
    std::function<void(JsonWriter&)> write_fields;
    /// Writes further keys beside `summary` and `findings`.
    std::function<void(JsonWriter&)> write_sections;
};

/// JSON is written as the findings come, and has them all. Text keeps only the worst few of each cause, which is a
/// kind with its departure, and is written at the end. One thread at a time may use it.
class Report {
public:
    /// `name` makes the schema: "snapshot-audit" gives "datscope.snapshot-audit/1". Nothing is written before the first
    /// finding, so a command can still refuse cleanly until then.
    Report(Context& context, const ReportOptions& options, std::string_view name);
    ~Report();
    Report(const Report&) = delete;
    Report& operator=(const Report&) = delete;

    /// If -o names a scene, it shows this whether or not it has findings. Refuses a selection too large for one.
    void show(const Selection& selection);

    void add(Finding finding);
    /// `add`, for an audit that takes a sink.
    FindingSink sink();

    /// Ends the report, and makes the exit status 1 if an error or a warning was not accepted.
    void finish(const ReportSummary& summary);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace datscope::tools
