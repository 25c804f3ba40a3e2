#include <array>

#include "tools/datcheck/reports.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/json/record_json.hpp"

namespace datscope::tools {
namespace {

void write_rectangles(JsonWriter& json, std::string_view name, std::span<const LandblockId> landblocks) {
    json.key(name).begin_array();
    for (const LandblockRectangle& rectangle : as_rectangles(landblocks)) json.value(to_string(rectangle));
    json.end_array();
}

void write_summary(JsonWriter& json, const WorldCheck& checked) {
    json.key("summary").begin_object();
    json.field("portal_iteration", checked.portal_iteration).field("cell_iteration", checked.cell_iteration);
    json.field("end_of_retail", checked.is_end_of_retail());
    json.field("portal_entries", checked.census[Figure::portal_entries]);
    json.field("cell_entries", checked.census[Figure::cell_entries]);
    json.field("landblocks", checked.present_landblocks.size()).field("judged", coverage_of(checked));
    write_rectangles(json, "missing_landblocks", checked.missing_landblocks());
    write_rectangles(json, "incomplete_landblocks", checked.incomplete_landblocks);
    write_rectangles(json, "damaged_landblocks", checked.damaged_landblocks);
    json.objects("problems", checked.problems.groups(), [&](const auto& entry) {
        const auto& [kind, group] = entry;
        json.field("dat", kind.dat).field("cause", kind.cause).field("severity", kind.severity);
        json.field("count", group.count);
    });
    json.end_object();
}

void write_self_check(JsonWriter& json, const WorldCheck& checked) {
    if (!checked.self_checked) {
        json.key("self_check").null();
        return;
    }
    json.objects("self_check", published_census(), [&](const PublishedFigure& published) {
        json.field("figure", published.name).field("counted", checked.census[published.figure]);
        json.field("published", published.value).field("source", published.source);
    });
}

}  // namespace

void write_check_fields(Report& report, JsonWriter& json, const Result<WorldCheck>& checked) {
    if (!checked) {
        json.field("verdict", "refused").key("summary").null().key("self_check").null();
        json.field("problems", std::array{checked.error()});
        return;
    }
    write_summary(json.field("verdict", checked->verdict()), *checked);
    write_self_check(json, *checked);
    json.objects("derived_figures", checked->derived_figures, [&](const DerivedFigure& figure) {
        json.field("subject", figure.subject).field("fact", figure.fact).field("derived", figure.derived);
        json.field("published", figure.published).field("source", figure.source);
    });
    json.key("problems").begin_array();
    for (const auto& [kind, group] : checked->problems.groups()) {
        for (const Problem& problem : group.listed) {
            json.value(problem);
            report.send_long_json();
        }
    }
    json.end_array();
}

}  // namespace datscope::tools
