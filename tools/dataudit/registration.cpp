// dataudit registration
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "datscope/physics/observer.hpp"
#include "libphysics/audit/registration/registration_audit.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/selection_options.hpp"
#include "tools/dataudit/commands.hpp"
#include "tools/dataudit/registration_steps.hpp"
#include "tools/dataudit/rules_summary.hpp"
#include "tools/io/text_table.hpp"
#include "tools/openac/entity_text.hpp"

namespace datscope::tools {
namespace {

struct RegistrationOptions {
    SelectionOptions selection;
    std::optional<std::string> rules;
    bool vestibules = false;
    bool list = false;
    bool explain = false;
};

/// As a selection, an entity stands for all objects of its model in its cell.
void keep_named_entities(Context& context, const std::vector<std::string>& models,
                         std::vector<RegistrationStory>& stories) {
    if (models.empty() || !std::ranges::all_of(models, is_entity_text)) return;
    std::set<ObjectKey> named;
    for (const std::string& text : models) named.insert(key_of(*context.entity(text).object));
    std::erase_if(stories, [&](const RegistrationStory& story) { return !named.contains(key_of(story.object)); });
}

void run_registration(Context& context, const RegistrationOptions& options) {
    const std::optional<ClientRules> client = resolve_rules(context.files(), options.rules);
    FindingReport report = context.finding_report("registration-audit");
    const Selection selection = resolve_selection(context, options.selection);
    std::vector<RegistrationStory> stories;
    if (options.explain) {
        if (is_scene(context.report_form())) refuse("--explain is for text or JSON, and not for a scene");
        stories = require_for("--explain",
                              explain_registration(context.world(), selection, context.survey_options("references")));
        keep_named_entities(context, options.selection.models, stories);
    }
    report.show(selection);
    const RegistrationCensus census = audit_registration(
        context.world(), selection, {client ? client->rules : RuleSet(), options.vestibules, options.list},
        context.survey_options("registration"), report.sink());

    ReportSummary summary{.coverage = coverage_of(selection, census.objects, client)};
    if (client) summary.coverage.kinds = {FindingKind::wrong_cells};
    summary.coverage.judged("cells", census.objects, "the cells of " + counted(census.objects, "object"));
    summary.text = joined(stories, "", registration_story_text);
    summary.text += fmt::format(
        "{} in {}, with {} in cells' lists.\nIn several cells: {}. In another landblock too: {}. Most cells for one "
        "object: {}.\n",
        counted(census.objects, "object"), counted(selection.landblocks.size(), "landblock"),
        counted(census.entries, "entry", "entries"), with_commas(census.in_several_cells),
        with_commas(census.in_other_landblocks), with_commas(census.most_cells));
    if (client) summary.text += rule_counts_text(*client, census.by_rule, Audited::cells);
    summary.write_fields = [&](JsonWriter& json) {
        json.field("landblocks", selection.landblocks.size()).field("objects", census.objects);
        json.field("entries", census.entries).field("in_several_cells", census.in_several_cells);
        json.field("in_other_landblocks", census.in_other_landblocks).field("most_cells", census.most_cells);
        if (client) write_rule_fields(json, *client, census.by_rule);
    };
    if (options.explain) {
        summary.write_sections = [&](JsonWriter& json) {
            json.objects("explanations", stories,
                         [&](const RegistrationStory& story) { write_story_fields(json, story); });
        };
    }
    report.finish(std::move(summary));
}

}  // namespace

void add_registration_command(Command& tool) {
    Command command = tool.subcommand("registration", "Which cells list each object, and where that surprises");
    auto& options = command.action(run_registration);
    add_selection_options(command, options.selection);
    command.flag("--list", options.list, "Also give each object's cells, as a note");
    command.flag("--explain", options.explain,
                 "Tell the search for each selected object's cells, step by step; for a few objects");
    command.flag("--vestibules", options.vestibules,
                 "Also find rooms in which a player can touch the next room's wall");
    add_rules_option(command, options.rules);
    command.reports_findings();
    command.runs_in_parallel();
    command.examples({"dataudit registration --demo --all", "dataudit registration --demo --cell 7F7F010A --list",
                      "dataudit registration --demo --cell 7F7F011C --model 0100000A --explain",
                      "dataudit registration --demo --landblock 7F7F --vestibules",
                      "dataudit registration --demo --all --rules ace -o ace.json"});
}

}  // namespace datscope::tools
