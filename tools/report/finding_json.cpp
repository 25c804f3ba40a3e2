#include "datscope/physics/place_text.hpp"
#include "datscope/physics/population.hpp"
#include "tools/json/world_json.hpp"
#include "tools/report/finding_format.hpp"
#include "tools/report/shape_differences.hpp"

namespace datscope::tools {
namespace {

void write_details(JsonWriter& json, const std::vector<Detail>& details) {
    for (const Detail& detail : details) {
        json.key(detail.name);
        std::visit(
            [&]<class Value>(const Value& value) {
                if constexpr (std::is_same_v<Value, std::vector<Position>>) {
                    write_places(json, value);
                } else {
                    json.value(value);
                }
            },
            detail.value);
    }
}

void write_side(JsonWriter& json, std::string_view name, const Side& side) {
    json.object_if(!side.empty(), name, [&] {
        if (side.frame) json.field("frame", *side.frame);
        if (side.scale) json.field("scale", *side.scale);
        if (side.shapes) json.field("shapes", *side.shapes);
        if (side.cells) json.field("cells", *side.cells);
        write_details(json, side.details);
    });
}

}  // namespace

void write_places(JsonWriter& json, const std::vector<Position>& places) {
    json.begin_array();
    for (const Position& place : places) {
        json.begin_object().field("cell", place.cell).field("origin", place.frame.origin);
        json.field("teleloc", teleloc(place)).end_object();
    }
    json.end_array();
}

void write_finding_fields(JsonWriter& json, const Finding& finding) {
    json.field("kind", finding.kind).field("severity", finding.severity).field("id", finding.id);
    json.field("landblock", finding.landblock).field("model", finding.model).field("object_kind", finding.object_kind);
    json.field("cell", finding.cell).field("origin", finding.origin).field("count", finding.count);
    json.field("message", finding.message);
    if (!finding.why.empty()) json.field("why", finding.why);
    if (const std::optional<InstanceLabel>& instance = finding.instance) {
        json.field("guid", Hex{instance->guid}).field("wcid", instance->wcid);
        json.field("name", instance->weenie != nullptr ? std::optional(instance->weenie->name) : std::nullopt);
    }
    if (finding.row) json.field("file", finding.row->file).field("line", finding.row->line);
    write_side(json, "retail", finding.retail);
    write_side(json, "client", finding.client);
    if (!finding.missing.empty() || !finding.extra.empty()) {
        json.field("missing", finding.missing).field("extra", finding.extra);
    }
    if (const std::vector<std::string> differences = shape_differences(finding); !differences.empty())
        json.field("differences", differences);
    write_details(json, finding.details);
    json.field("departure", finding.departures.empty() ? std::nullopt : std::optional(to_string(finding.departures)));
    if (!finding.like().empty()) json.field("like", to_string(finding.like()));
    json.field("estimate", finding.departures.is_estimate());
    json.field("teleloc", finding.place ? std::optional(teleloc(*finding.place)) : std::nullopt);
}

}  // namespace datscope::tools
