// dataudit spawns: what is wrong with where a server puts its objects.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "datscope/dat/id_text.hpp"
#include "tools/ace/repair_sql.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/selection_options.hpp"
#include "tools/dataudit/commands.hpp"
#include "tools/dataudit/spawn_list.hpp"
#include "tools/dataudit/spawn_summary.hpp"
#include "tools/io/text_table.hpp"
#include "tools/report/finding_format.hpp"
#include "tools/report/spawn_format.hpp"

namespace datscope::tools {
namespace {

struct SpawnsOptions {
    SelectionOptions selection;
    bool list = false;
    bool no_dats = false;
    std::optional<std::string> repairs;
};

/// Unlike those of the other audits, it may name what the DATs lack, and is the whole world if it names nothing.
Selection select_rows(const SelectionOptions& options, const Population& population) {
    if (options.all && !options.landblocks.empty()) refuse("give --all or --landblock, not both");
    const auto ids_of = []<class Id>(const std::vector<std::string>& texts, Id /*of_this_type*/) {
        std::set<Id> ids;
        for (const std::string& text : texts) ids.emplace(require(parse_id(text, [](std::uint32_t) { return false; })));
        return std::vector(ids.begin(), ids.end());
    };
    Selection selection{{}, ids_of(options.cells, CellId()), ids_of(options.models, RecordId())};
    std::set<LandblockId> landblocks;
    for (const std::string& text : options.landblocks) {
        for (const LandblockId block : require(parse_landblocks(text))) landblocks.insert(block);
    }
    if (landblocks.empty()) {
        for (const CellId cell : selection.cells) landblocks.insert(cell.landblock());
    }
    selection.landblocks =
        landblocks.empty() ? population.landblocks() : std::vector(landblocks.begin(), landblocks.end());
    return selection;
}

/// Nothing if it is about an instance of a landblock that is not selected.
std::optional<Finding> complaint_finding(const SqlComplaint& complaint, const SpawnQuestion& question) {
    const Population& population = *question.server.population;
    constexpr std::array kinds{FindingKind::unreadable_line, FindingKind::unsupported, FindingKind::duplicate_key};
    Finding finding{.kind = kinds.at(static_cast<std::size_t>(complaint.kind)),
                    .row = SqlLine{population.file_of(complaint.source), complaint.source.line},
                    .why = complaint.message};
    if (finding.kind == FindingKind::unreadable_line) finding.message = "A statement cannot be read, or not all of it.";
    if (!complaint.guid) {
        // What an entry of --accept goes by.
        finding.id = portable_row_text(*finding.row);
        if (complaint.wcid) finding.details.push_back({"wcid", std::int64_t{*complaint.wcid}});
        return finding;
    }
    const InstanceRow* row = population.instance(*complaint.guid);
    const std::uint32_t wcid = row != nullptr ? row->wcid : complaint.wcid.value_or(0);
    finding.id = to_string(RecordId(*complaint.guid));
    finding.instance = {*complaint.guid, wcid, population.weenie(wcid)};
    if (row == nullptr) return finding;
    finding.landblock = row->cell.landblock();
    finding.place = stated_position(*row);
    if (!std::ranges::binary_search(question.selection.landblocks, *finding.landblock)) return std::nullopt;
    return finding;
}

void check_combination(Context& context, const SpawnsOptions& options) {
    if (!context.names_server()) refuse("give the server's world with --server PATH: a folder of SQL, or a dump");
    if (options.repairs) {
        if (options.repairs->empty() || options.repairs == "-") refuse("--write-repairs takes the name of a file");
        context.files().writes(*options.repairs, "--write-repairs");
    }
    if (!options.no_dats) return;
    if (context.names_dats()) refuse("--no-dats does not go with --dats or --demo");
    if (is_scene(context.report_form())) refuse("a scene needs the DATs; leave out --no-dats");
    context.do_without_dats();
}

void run_spawns(Context& context, const SpawnsOptions& options) {
    check_combination(context, options);
    context.has_findings_for(Cause::absent_for_server);
    if (!options.no_dats) context.dat_folder();  // Before the wait for the SQL.
    const LoadedServer& server = context.server(/*reports_complaints=*/true);
    const Population& population = *server.setting.population;
    const Selection selection = select_rows(options.selection, population);
    const SpawnQuestion question{server.setting, options.no_dats ? nullptr : &context.world(), selection};
    if (std::ranges::all_of(selection.landblocks,
                            [&](LandblockId block) { return selected_spawns(question, block).empty(); })) {
        refuse("the server has no instance in the selection");
    }

    FindingReport report = context.finding_report("spawns-audit");
    SpawnList list(question);
    Repairs repairs(population);
    report.show(selection);
    for (const SqlComplaint& complaint : server.reading.complaints) {
        if (std::optional<Finding> finding = complaint_finding(complaint, question)) {
            list.remember(*finding);
            report.add(std::move(*finding));
        }
    }
    const SpawnCensus census = audit_spawns(question, context.survey_options("spawns"), [&](const SpawnFinding& found) {
        if (options.list) list.remember(found.finding);
        const bool is_accepted = report.add(with_trial(found), [&](WalkScene& scene) {
            if (!found.trial) return;
            SceneNote note = scene.last_note();
            mark_trial(scene, note, *found.trial);
            scene.last_note() = std::move(note);
        });
        if (!is_accepted) repairs.add(found.finding.instance->guid, found.right_cell, found.right_rotation);
    });

    ReportSummary summary = spawn_summary(question, server.reading, census);
    if (options.repairs) write_file(to_path(*options.repairs), repairs.sql());
    if (repairs.size() > 0) {
        const std::string rows = counted(repairs.size(), "row");
        summary.text += options.repairs ? fmt::format("{} mends {}.\n", *options.repairs, rows)
                                        : fmt::format("--write-repairs FILE writes SQL that mends {}.\n", rows);
    }
    if (options.list) {
        list.tell_text(report.whole());
        summary.write_sections = [&](JsonWriter& json) { list.write_instances(json, report.whole()); };
    }
    report.finish(std::move(summary));
}

}  // namespace

void add_spawns_command(Command& tool) {
    Command command = tool.subcommand("spawns", "What an ACE server cannot spawn, or spawns in the wrong place");
    auto& options = command.action(run_spawns);
    add_selection_options(command, options.selection, "Only instances of weenies with this Setup; repeatable");
    command.flag("--list", options.list, "Also list every instance, and what becomes of it");
    command.flag("--no-dats", options.no_dats, "Only the findings that need no DATs");
    command.option("--write-repairs", "FILE", options.repairs,
                   "Write SQL that mends each wrong_cell and bad_rotation; the input is never changed");
    command.reports_findings();
    command.runs_in_parallel();
    command.examples(
        {R"(echo "INSERT INTO weenie (class_Id, class_Name, type) VALUES (1, 'post', 1);" > mine.sql)",
         R"(echo "INSERT INTO weenie_properties_d_i_d VALUES (1, 1, 1, 0x02000006);" >> mine.sql)",
         R"(echo "INSERT INTO landblock_instance VALUES (0x77F7F001, 0, 1, 0x7F7F0000, 110, 160, 98, 2, 0, 0, 0, 0, 0);" >> mine.sql)",
         "dataudit spawns --server mine.sql --no-dats",
         "dataudit spawns --server mine.sql --demo --landblock 7F7F --list --write-repairs mend.sql",
         "dataudit spawns --server mine.sql --server mend.sql --demo -o spawns.json"});
}

}  // namespace datscope::tools
