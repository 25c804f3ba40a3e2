#include <fmt/core.h>

#include <algorithm>

#include "libdat/check/rectangles.hpp"
#include "libphysics/audit/published_census.hpp"
#include "tools/datcheck/reports.hpp"
#include "tools/formats/text_table.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t faults_shown = 10;
constexpr std::size_t rectangles_shown = 8;

/// "3 landblocks (0xA9B4, 0x0100-0x0101)"
std::string landblocks_text(std::span<const LandblockId> landblocks, bool verbose) {
    const std::vector<LandblockRectangle> rectangles = as_rectangles(landblocks);
    const std::size_t shown = verbose ? rectangles.size() : std::min(rectangles.size(), rectangles_shown);
    std::string list;
    for (std::size_t i = 0; i < shown; ++i) list += (i == 0 ? "" : ", ") + to_string(rectangles[i]);
    if (shown < rectangles.size()) list += " and more, which --verbose lists";
    return counted(landblocks.size(), "landblock") + (list.empty() ? "" : " (" + list + ")");
}

std::string files_text(const Health& health) {
    TextTable table({"File", ">Entries", ">Iteration", ">At the end of retail"});
    const auto add = [&](DatKind dat, Figure entries, std::optional<std::int32_t> iteration, std::int32_t retail) {
        table.add_row({std::string(file_name_of(dat)), with_commas(health.census[entries]),
                       iteration ? std::to_string(*iteration) : "unknown", std::to_string(retail)});
    };
    add(DatKind::portal, Figure::portal_entries, health.portal_iteration, end_of_retail_portal_iteration);
    add(DatKind::cell, Figure::cell_entries, health.cell_iteration, end_of_retail_cell_iteration);
    return table.text("") +
           fmt::format("The iterations are {}those of the end of retail.\n", health.is_end_of_retail() ? "" : "not ");
}

std::string problem_text(const Problem& problem) {
    return problem.record ? to_string(*problem.record) + ": " + problem.message : problem.message;
}

std::string group_text(const ProblemKind& kind, const ProblemGroup& group, bool verbose) {
    std::string text = fmt::format("{} in {}: {} ({})", name_of(kind.severity), file_name_of(kind.dat),
                                   name_of(kind.cause), with_commas(group.count));
    const bool is_mismatch = kind.cause == Cause::census_mismatch;
    if (kind.severity == Severity::note && !verbose && !is_mismatch) {
        return fmt::format("{}{} {}\n", text, group.count == 1 ? "," : ", such as", problem_text(group.listed.front()));
    }
    text += '\n';
    const std::size_t shown =
        verbose || is_mismatch ? group.listed.size() : std::min(group.listed.size(), faults_shown);
    for (std::size_t i = 0; i < shown; ++i) text += "  " + problem_text(group.listed[i]) + '\n';
    if (shown < group.count) {
        text += fmt::format("  and {} more{}\n", with_commas(group.count - shown), verbose ? "" : "; see --verbose");
    }
    return text;
}

std::string self_check_text(const Health& health) {
    if (!health.self_checked) {
        return health.is_end_of_retail() ? "No self-check against published figures: it needs every landblock.\n" : "";
    }
    const auto figures = published_census();
    const auto agreeing = std::ranges::count_if(
        figures, [&](const PublishedFigure& published) { return health.census[published.figure] == published.value; });
    return fmt::format("Self-check: {} of {} counts equal those that other projects have published.\n", agreeing,
                       figures.size());
}

std::string gaps_text(const Health& health, bool verbose) {
    std::string text;
    if (health.present_landblocks.empty()) {
        text += "  The cell file has no landblock at all.\n";
    } else if (health.present_landblocks.size() < landblocks_on_map / 2) {
        text += fmt::format("  The cell file has {}; the other {} are missing.\n",
                            landblocks_text(health.present_landblocks, verbose),
                            with_commas(landblocks_on_map - health.present_landblocks.size()));
    } else if (!health.has_every_landblock()) {
        text += fmt::format("  The cell file lacks {}.\n", landblocks_text(health.missing_landblocks(), verbose));
    }
    if (!health.incomplete_landblocks.empty()) {
        text += fmt::format("  It lacks parts of {}.\n", landblocks_text(health.incomplete_landblocks, verbose));
    }
    return text;
}

std::string damage_text(const Health& health, bool verbose) {
    std::uint64_t portal_faults = 0;
    for (const auto& [kind, group] : health.problems.groups()) {
        if (kind.dat == DatKind::portal && kind.severity != Severity::note) portal_faults += group.count;
    }
    std::string text;
    if (portal_faults > 0) {
        text += fmt::format("  The portal file has {}, which can show anywhere in the world.\n",
                            counted(portal_faults, "fault"));
    }
    if (!health.damaged_landblocks.empty()) {
        text += fmt::format("  There are faults in {}.\n", landblocks_text(health.damaged_landblocks, verbose));
    }
    return text;
}

std::string verdict_text(const Health& health, bool verbose) {
    switch (health.verdict()) {
        case Soundness::sound: return "Verdict: sound. Every landblock is there and every record can be read.\n";
        case Soundness::partial:
            return "Verdict: partial. Nothing is damaged, but part of the world is missing.\n" +
                   gaps_text(health, verbose) +
                   "  That is normal for a cut, and for a cell file that the game filled in as its player travelled.\n";
        case Soundness::damaged: break;
    }
    return "Verdict: damaged. Get a fresh copy of both files, or undo the edit.\n" + damage_text(health, verbose) +
           gaps_text(health, verbose) +
           (health.self_checked ? "  If these are the game's own files, untouched, please report this.\n" : "");
}

}  // namespace

void write_text_report(Output& out, const Result<Health>& health, bool verbose) {
    if (!health) {
        const Problem& problem = health.error();
        out.write(fmt::format("Verdict: refused. {} cannot be used ({}).\n",
                              problem.dat ? file_name_of(*problem.dat) : "The folder", name_of(problem.cause)));
        return;
    }
    out.write(files_text(*health) + '\n');
    for (const auto& [kind, group] : health->problems.groups()) out.write(group_text(kind, group, verbose));
    if (!health->problems.groups().empty()) out.write("\n");
    out.write(self_check_text(*health) + verdict_text(*health, verbose));
}

}  // namespace datscope::tools
