// dataudit shapes
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "libdat/support/text.hpp"
#include "libphysics/audit/shapes/shape_audit.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/selection_options.hpp"
#include "tools/dataudit/commands.hpp"
#include "tools/dataudit/rules_summary.hpp"
#include "tools/io/text_table.hpp"
#include "tools/report/finding_format.hpp"

namespace datscope::tools {
namespace {

struct ShapesOptions {
    SelectionOptions selection;
    std::optional<std::string> rules;
    bool models = false;
};

constexpr std::size_t models_shown = 10;
/// As many as leave room on two screens for an example of each note.
constexpr std::size_t models_shown_of_one_landblock = 40;

/// The server's objects have a row only where there can be any.
std::span<const ObjectKind> kinds_in(const World& world) {
    return std::span(object_kinds).first(world.population() != nullptr ? object_kinds.size() : dat_object_kinds.size());
}

void write_source_counts(JsonWriter& json, std::string_view name, const SourceCounts& counts) {
    json.key(name).begin_object();
    for (const ShapeSource source : shape_sources)
        json.field(name_of(source), counts[static_cast<std::size_t>(source)]);
    json.end_object();
}

void write_census(JsonWriter& json, const ShapeCensus& census, std::span<const ObjectKind> kinds) {
    json.field("objects", census.objects).field("dropped", census.dropped).key("by_kind").begin_object();
    for (const ObjectKind kind : kinds) {
        write_source_counts(json, name_of(kind), census.by_kind[static_cast<std::size_t>(kind)]);
    }
    json.end_object().field("models", census.models.size());
}

void write_model_census(JsonWriter& json, const ModelCensus& census) {
    json.key("all_models").begin_object();
    write_source_counts(json, "setups", census.setups);
    write_source_counts(json, "gfxobjs", census.gfxobjs);
    json.field("with_cylspheres", census.with_cylspheres).field("with_spheres_only", census.with_spheres_only);
    json.field("without_primitives", census.without_primitives).field("with_radius", census.with_radius);
    json.field("bsp_parts", census.bsp_parts).end_object();
}

void write_model(JsonWriter& json, const ModelUse& use, std::span<const ObjectKind> kinds, PlacesToGo& to_go) {
    json.begin_object().field("model", use.id).field("count", use.count()).key("by_kind").begin_object();
    for (const ObjectKind kind : kinds) json.field(name_of(kind), use.by_kind[static_cast<std::size_t>(kind)]);
    json.end_object().field("shape_source", use.source()).field("why", why_source_wins(use));
    json.field("source_as_building", use.source_as_building()).field("pose_source", use.model->pose_source);
    json.field("dropped", use.model->dropped);

    const IgnoredShapes ignored = ignored_shapes(use);
    json.key("ignored").begin_object().field("cylspheres", ignored.cylspheres).field("spheres", ignored.spheres);
    json.field("bsp_parts", ignored.bsp_parts).field("drawn_parts", ignored.drawn_parts);
    json.field("setup_radius", ignored.setup_radius).end_object();
    std::vector<Position> places = use.everywhere().places;
    std::ranges::transform(places, places.begin(), std::ref(to_go));
    write_places(json.key("places"), places);
    json.end_object();
}

void add_counts_row(TextTable& table, std::string_view label, const SourceCounts& counts) {
    std::vector<TextTable::Cell> row{label};
    for (const std::uint64_t count : counts) row.push_back(with_commas(count));
    row.push_back(with_commas(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0})));
    table.add_row(row);
}

TextTable source_table(const char* first_heading) {
    return TextTable({first_heading, ">bsp", ">cylsphere", ">sphere", ">none", ">all"});
}

std::string census_text(const ShapeCensus& census, std::size_t landblocks, std::span<const ObjectKind> kinds) {
    TextTable table = source_table("kind");
    for (const ObjectKind kind : kinds) {
        add_counts_row(table, name_of(kind), census.by_kind[static_cast<std::size_t>(kind)]);
    }
    const std::string dropped =
        census.dropped == 0 ? ""
                            : fmt::format("The DATs name {} more that the client does not create; datdump says why.\n",
                                          with_commas(census.dropped));
    return fmt::format("{} in {}, by shape source:\n{}{}", counted(census.objects, "object"),
                       counted(landblocks, "landblock"), table.text(), dropped);
}

std::string model_census_text(const ModelCensus& census) {
    TextTable table = source_table("type");
    add_counts_row(table, "Setup", census.setups);
    add_counts_row(table, "GfxObj", census.gfxobjs);
    return fmt::format(
        "Models, placed or not, by shape source:\n{}Setups with cylspheres: {}; with spheres only: {}; with neither: "
        "{}; "
        "with a radius: {}. Their parts with a BSP: {}.\n",
        table.text(), with_commas(census.with_cylspheres), with_commas(census.with_spheres_only),
        with_commas(census.without_primitives), with_commas(census.with_radius), with_commas(census.bsp_parts));
}

std::string ignored_text(const IgnoredShapes& ignored) {
    std::vector<std::string> parts;
    const auto add = [&](std::size_t count, std::string_view what) {
        if (count > 0) parts.push_back(counted(count, what));
    };
    add(ignored.cylspheres, "cylsphere");
    add(ignored.spheres, "sphere");
    add(ignored.bsp_parts, "BSP part");
    add(ignored.drawn_parts, "drawn part");
    return parts.empty() ? "-" : joined(parts, ", ");
}

std::string models_text(const ShapeCensus& census, std::size_t landblocks) {
    if (census.models.empty()) return {};
    std::vector<const ModelUse*> uses;
    uses.reserve(census.models.size());
    for (const auto& [id, use] : census.models) uses.push_back(&use);
    std::ranges::sort(uses, [](const ModelUse* a, const ModelUse* b) {
        return std::pair(b->count(), a->id) < std::pair(a->count(), b->id);
    });
    uses.resize(std::min(uses.size(), landblocks == 1 ? models_shown_of_one_landblock : models_shown));

    TextTable table({"model", ">objects", "source", "why", "ignored"});
    for (const ModelUse* use : uses) {
        table.add_row({use->id, with_commas(use->count()), use->source(), why_source_wins(*use),
                       ignored_text(ignored_shapes(*use))});
    }
    const std::string cut = uses.size() < census.models.size()
                                ? fmt::format(", of which the {} most used; --json has all", uses.size())
                                : "";
    return fmt::format("\n{}{}:\n{}", counted(census.models.size(), "model"), cut, table.text());
}

/// The Setup of a door or a creature is placed only by the server, and is worth explaining all the same.
void add_named_models(const World& world, const Selection& selection, ShapeCensus& census) {
    for (const RecordId id : selection.models) {
        if (const Model* model = world.model(id)) census.models.try_emplace(id, ModelUse{id, model});
    }
}

void run_shapes(Context& context, const ShapesOptions& options) {
    const std::optional<ClientRules> client = resolve_rules(context.files(), options.rules);
    FindingReport report = context.finding_report("shapes-audit");
    // Rules act on placed objects, so only a plain count of models can do without a selection.
    const bool only_models = options.models && !options.selection.given() && !client;
    const Selection selection = only_models ? Selection() : resolve_selection(context, options.selection);
    report.show(selection);

    ShapeCensus census = audit_shapes(context.world(), selection, client ? client->rules : RuleSet(),
                                      context.survey_options("shapes"), report.sink());
    std::optional<ModelCensus> all_models;
    if (options.models) all_models = require(count_all_models(context.world(), selection, census));
    if (options.selection.landblocks.empty() && selection.cells.empty()) {
        add_named_models(context.world(), selection, census);
    }
    note_models(census, [&](Finding note) {
        if (note.count == 0 && !only_models)
            note.details.push_back({"in_selection", false, "not placed in the selection"});
        report.add(std::move(note));
    });

    const std::span<const ObjectKind> kinds = kinds_in(context.world());
    ReportSummary summary{.coverage = coverage_of(selection, census.objects, client)};
    if (client) {
        summary.coverage.kinds = {FindingKind::solid_only_in_client, FindingKind::solid_only_in_retail,
                                  FindingKind::different_shape};
    }
    summary.coverage.judged("shapes", census.objects, "the shapes of " + counted(census.objects, "object"));
    summary.coverage.judged(
        "models", census.models.size(),
        counted(census.models.size(), "model") + (only_models ? ", without looking where they are placed" : ""));
    if (!only_models) summary.text = census_text(census, selection.landblocks.size(), kinds) + (all_models ? "\n" : "");
    if (all_models) summary.text += model_census_text(*all_models);
    if (client) summary.text += rule_counts_text(*client, census.by_rule, Audited::shapes);
    if (!client && !only_models) summary.text += models_text(census, selection.landblocks.size());
    summary.write_fields = [&](JsonWriter& json) {
        write_census(json.field("landblocks", selection.landblocks.size()), census, kinds);
        if (all_models) write_model_census(json, *all_models);
        if (client) write_rule_fields(json, *client, census.by_rule);
    };
    summary.write_sections = [&](JsonWriter& json) {
        json.key("models").begin_array();
        PlacesToGo to_go(context.world());
        for (const auto& [id, use] : census.models) write_model(json, use, kinds, to_go);
        json.end_array();
    };
    report.finish(std::move(summary));
}

}  // namespace

void add_shapes_command(Command& tool) {
    Command command = tool.subcommand("shapes", "What each object collides with and why, and where that surprises");
    auto& options = command.action(run_shapes);
    add_selection_options(command, options.selection);
    command.flag("--models", options.models, "Also count every Setup and GfxObj, placed or not");
    add_rules_option(command, options.rules);
    command.reports_findings();
    command.runs_in_parallel();
    command.examples({"dataudit shapes --demo --landblock 7F7F", "dataudit shapes --demo --models",
                      "dataudit shapes --demo --all --rules only_bsps --write-accept known.jsonl",
                      "dataudit shapes --demo --all --rules only_bsps --accept known.jsonl -o shapes.json"});
}

}  // namespace datscope::tools
