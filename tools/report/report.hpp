// The one way out for what a command has found: as text, as JSON or as a scene.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "tools/io/output.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/report/coverage.hpp"
#include "tools/scene/walk_scene.hpp"

namespace datscope::tools {

enum class ReportForm : std::uint8_t { text, json, page, glb };

inline bool is_scene(ReportForm form) {
    return form == ReportForm::page || form == ReportForm::glb;
}

/// What a report needs of the command that makes it.
class ReportHost {
public:
    virtual ~ReportHost() = default;

    virtual ReportForm report_form() const = 0;
    virtual Output& out() = 0;
    virtual const World& world() = 0;
    /// False for a report that is made without DATs.
    virtual bool has_world() const { return true; }
    virtual std::string scene_title() const = 0;
    /// One line on standard error, now. It does not change the exit status.
    virtual void say(std::string_view message) const = 0;
    /// Makes the exit status 1.
    virtual void found_something() = 0;
    virtual bool is_strict() const = 0;

    /// Under --strict, makes the exit status 1 unless all was judged, and says so.
    void hold_to(const Coverage& coverage);
};

/// One part of a report in each of its forms. Only that of the report's own form is called, and any may be left out.
struct Statement {
    std::function<std::string()> text;      ///< Whole lines.
    std::function<void(JsonWriter&)> json;  ///< Keys of the document, or within a list its items.
    std::function<void(WalkScene&)> scene;
};

/// Text and JSON go out as they are told, so memory does not grow with them. One thread at a time may use it.
class Report {
public:
    /// `name` makes the schema: "walk" gives "datscope.walk/1". Nothing is written yet, so a command can still refuse.
    Report(ReportHost& host, std::string_view name);

    /// Refuses once a scene is past a limit.
    void tell(const Statement& statement);

    /// In JSON, what is told between these two is the array of that key.
    void begin_list(std::string_view key);
    void end_list();

    /// Sends the JSON on if there is much of it. `tell` does so, but a statement with a long list must too.
    void send_long_json();

    /// Tells the last statement and ends the report.
    void finish(const Statement& last = {});

private:
    void write_scene();

    ReportHost& host_;
    ReportForm form_;
    JsonWriter json_;
    std::optional<WalkScene> scene_;
};

}  // namespace datscope::tools
