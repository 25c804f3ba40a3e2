// dataudit layout: whether rooms and objects are laid out so that a player can use them.
#include <fmt/core.h>

#include <algorithm>

#include "libphysics/audit/layout/layout_audit.hpp"
#include "libphysics/diff/collision_diff.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/selection_options.hpp"
#include "tools/dataudit/commands.hpp"
#include "tools/io/text_table.hpp"
#include "tools/movement/explanation_text.hpp"
#include "tools/movement/mover_report.hpp"

namespace datscope::tools {
namespace {

struct LayoutOptions {
    SelectionOptions selection;
    std::optional<std::string> against;
};

DatPair open_earlier_dats(Context& context, const std::string& folder) {
    Result<DatPair> dats = context.open_dats(to_path(folder), context.dat_folder());
    if (!dats) refuse("--against: " + to_string(dats.error()));
    return std::move(*dats);
}

/// The pair of --against, and how the audited one differs from it.
struct EarlierPair {
    EarlierPair(Context& context, const std::string& given)
        : folder(given), world(open_earlier_dats(context, given), context.server().setting) {
        const World& now = context.world();
        const SurveyOptions survey = context.survey_options("Comparing records");
        const RecordDiff records = require(
            diff_records({world.dats(), now.dats()}, {world.problems(), now.problems()}, survey.jobs, survey.progress));
        changed_records = records.changes.size();
        touched = require(touched_places({world, now}, records, context.survey_options("Tracing the changes")));
    }

    /// Damage that it has too is no news.
    void discount_its_problems(Context& context, const Selection& selection) const {
        if (context.world().problems().problems().empty()) return;
        for (const LandblockId id : selection.landblocks) world.lists(id);
        context.discount(world.problems().problems());
    }

    std::string folder;
    World world;
    std::size_t changed_records = 0;
    TouchedPlaces touched;
};

Selection select_layout(Context& context, const SelectionOptions& options, const EarlierPair* earlier) {
    if (earlier == nullptr) return resolve_selection(context, options);
    const bool is_narrowed = !options.landblocks.empty() || !options.cells.empty() || !options.models.empty();
    if (!is_narrowed) return {earlier->touched.landblocks};
    Selection selection = resolve_selection(context, options);
    std::erase_if(selection.landblocks,
                  [&](LandblockId id) { return !std::ranges::binary_search(earlier->touched.landblocks, id); });
    return selection;
}

void report_layout_finding(FindingReport& report, const LayoutFinding& found) {
    Finding finding = found.finding;
    // The text has the other room in `why`.
    finding.details.insert(finding.details.begin(), {"other_cell", found.other_cell, ""});
    if (found.loss) {
        finding.why = fmt::format("a move from the place below to {} is lost: {}",
                                  point_text(found.loss->first_lost.frame.origin), way_out_text(*found.loss));
    }
    if (finding.kind == FindingKind::blocked_passage && finding.why.empty()) {
        const Reason* reason = found.explanation.decisive_reason();
        finding.why = fmt::format(
            "no way was found past the portal between {} and {}{}", to_string(finding.cell),
            found.other_cell ? to_string(found.other_cell) : "outdoors",
            reason != nullptr ? "; the player is stopped by " + obstacle_text(*reason->event.obstacle) : "");
    }
    report.add(std::move(finding), [&](WalkScene& scene) {
        SceneNote note = scene.last_note();
        scene.mark_obstacles(note, found.explanation);
        if (const std::optional<ItemIndex> other = found.other_cell ? scene.add_cell(found.other_cell) : std::nullopt)
            note.marks.push_back({*other, to_string(found.other_cell), Layer::client, /*framed=*/false});
        if (found.loss) {
            const Mover player = resolve_mover(scene.world(), {}).value_or(Mover());
            note.marks.push_back({scene.add_mover("that is lost", player, found.loss->first_lost, Layer::hole),
                                  "lost here", Layer::hole});
        }
        scene.last_note() = std::move(note);
    });
}

Coverage layout_coverage(const Selection& selection, const LayoutCensus& census, bool is_against) {
    Coverage coverage;
    coverage.landblocks = selection.landblocks;
    // What --against leaves out may still be there.
    for (const FindingKindInfo& info : all_finding_kinds()) {
        if (!is_against && is_about_layout(info.kind)) coverage.kinds.push_back(info.kind);
    }
    const bool has_rooms = selection.models.empty();
    coverage.judged("landblocks", selection.landblocks.size(), counted(selection.landblocks.size(), "landblock"));
    coverage.judged(
        "rooms", census.rooms,
        has_rooms ? fmt::format("{} with {}", counted(census.rooms, "room"), counted(census.portals, "portal")) : "");
    coverage.judged("portals", census.portals);
    coverage.judged("objects", census.objects, counted(census.objects, "placed object"));
    coverage.judged("rooms_walked", census.rooms_walked,
                    fmt::format("holes and passages in {}{}", counted(census.rooms_walked, "room"),
                                is_against ? " near the changes" : ""));
    coverage.left_alone("landblocks_over_limit", census.over_limit,
                        counted(census.over_limit, "landblock") + " with too many portals");
    coverage.left_alone(
        "rooms_not_walked", census.rooms_not_walked,
        fmt::format("holes and passages in {}, since the DATs lack the player's Setup or the geometry is "
                    "past a limit",
                    counted(census.rooms_not_walked, "room")));
    return coverage;
}

std::string layout_summary(const World& world, const LayoutCensus& census, const EarlierPair* earlier) {
    std::string text;
    if (earlier == nullptr) {
        text = "Notes are of kinds that the retail files have too. --against DIR tells what is new since that pair.\n";
    } else if (earlier->changed_records == 0) {
        return fmt::format("No record differs from those in {}.\n", earlier->folder);
    } else {
        text = fmt::format("Against {}: {} {}, which can bear on {}.\n", earlier->folder,
                           counted(earlier->changed_records, "record"),
                           earlier->changed_records == 1 ? "differs" : "differ",
                           counted(earlier->touched.landblocks.size(), "landblock"));
        if (census.found_before > 0)
            text += fmt::format("Left out: {} that it has too.\n", counted(census.found_before, "finding"));
    }
    if (census.leftovers > 0)
        text += fmt::format("Passed over: {} that the client never loads.\n", counted(census.leftovers, "room"));
    if (census.rooms > 0) {
        text += "Holes and passages are tried by a sample of a player's moves, so one may be missed";
        text += world.population() != nullptr && world.server().doors_open == true ? "; doors count as open.\n" : ".\n";
    }
    return text;
}

void run_layout(Context& context, const LayoutOptions& options) {
    if (options.against && options.against->empty()) refuse("the name after --against is empty");
    context.open_doors_by_default();
    if (options.against) context.borrow_from(to_path(*options.against));
    FindingReport report = context.finding_report("layout-audit");
    const std::unique_ptr<EarlierPair> earlier =
        options.against ? std::make_unique<EarlierPair>(context, *options.against) : nullptr;
    const World& world = context.world();
    const Selection selection = select_layout(context, options.selection, earlier.get());
    report.show(selection);
    const std::optional<EarlierLayout> before =
        earlier ? std::optional(EarlierLayout{earlier->world, earlier->touched.cells}) : std::nullopt;
    const LayoutCensus census =
        audit_layout(world, before ? &*before : nullptr, selection, context.survey_options("layout"),
                     [&](const LayoutFinding& found) { report_layout_finding(report, found); });
    if (earlier) earlier->discount_its_problems(context, selection);

    report.finish(
        {layout_summary(world, census, earlier.get()),
         [&](JsonWriter& json) {
             json.field("leftovers", census.leftovers).object_if(earlier != nullptr, "against", [&] {
                 json.field("folder", earlier->folder).field("changed_records", earlier->changed_records);
                 json.field("landblocks", earlier->touched.landblocks).field("found_there_too", census.found_before);
             });
         },
         {},
         layout_coverage(selection, census, earlier != nullptr)});
}

}  // namespace

void add_layout_command(Command& tool) {
    Command command = tool.subcommand("layout", "Whether a player can use the rooms: gaps, holes, blocked doorways");
    auto& options = command.action(run_layout);
    add_selection_options(command, options.selection);
    command.option("--against", "DIR", options.against,
                   "The DATs before an edit: report only what is new, wherever the edit has any effect");
    command.reports_findings();
    command.runs_in_parallel();
    command.examples({"dataudit layout --demo --landblock 7F7F", "datfixture dats --demo --landblock 017F -o dungeon",
                      "dataudit layout --demo --against dungeon"});
}

}  // namespace datscope::tools
