#include "libdat/check/rectangles.hpp"
#include "libphysics/audit/published_census.hpp"
#include "tools/datcheck/reports.hpp"
#include "tools/formats/json_writer.hpp"
#include "tools/formats/problem_json.hpp"

namespace datscope::tools {
namespace {

void write_rectangles(JsonWriter& json, std::string_view name, std::span<const LandblockId> landblocks) {
    json.key(name).begin_array();
    for (const LandblockRectangle& rectangle : as_rectangles(landblocks)) json.value(to_string(rectangle));
    json.end_array();
}

void write_summary(JsonWriter& json, const Health& health) {
    json.key("summary").begin_object();
    json.field("portal_iteration", health.portal_iteration).field("cell_iteration", health.cell_iteration);
    json.field("end_of_retail", health.is_end_of_retail());
    json.field("portal_entries", health.census[Figure::portal_entries]);
    json.field("cell_entries", health.census[Figure::cell_entries]);
    json.field("landblocks", health.present_landblocks.size());
    write_rectangles(json, "missing_landblocks", health.missing_landblocks());
    write_rectangles(json, "incomplete_landblocks", health.incomplete_landblocks);
    write_rectangles(json, "damaged_landblocks", health.damaged_landblocks);
    json.objects("problems", health.problems.groups(), [&](const auto& entry) {
        const auto& [kind, group] = entry;
        json.field("dat", kind.dat).field("cause", kind.cause).field("severity", kind.severity);
        json.field("count", group.count);
    });
    json.end_object();
}

void write_self_check(JsonWriter& json, const Health& health) {
    if (!health.self_checked) {
        json.key("self_check").null();
        return;
    }
    json.objects("self_check", published_census(), [&](const PublishedFigure& published) {
        json.field("figure", published.name).field("counted", health.census[published.figure]);
        json.field("published", published.value).field("source", published.source);
    });
}

}  // namespace

void write_json_report(Output& out, const Result<Health>& health) {
    JsonWriter json;
    json.begin_object().field("schema", "datscope.check/1");
    if (health) {
        json.field("verdict", health->verdict());
        write_summary(json, *health);
        write_self_check(json, *health);
        json.key("problems").begin_array();
        for (const auto& [kind, group] : health->problems.groups()) {
            for (const Problem& problem : group.listed) {
                write_problem(json, problem);
                out.write_json(json.text());
                json.clear_text();
            }
        }
    } else {
        json.field("verdict", "refused").key("summary").null().key("self_check").null();
        json.key("problems").begin_array();
        write_problem(json, health.error());
    }
    out.write_json(json.end_array().end_object().end_line().text());
}

}  // namespace datscope::tools
