#include <fmt/core.h>

#include <algorithm>

#include "libdat/support/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/datcheck/reports.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t faults_shown = 10;
constexpr std::size_t rectangles_shown = 8;

/// "3 landblocks (0xA9B4, 0x0100-0x0101)"
std::string landblocks_text(std::span<const LandblockId> landblocks, bool verbose) {
    const std::vector<LandblockRectangle> rectangles = as_rectangles(landblocks);
    const std::size_t shown = verbose ? rectangles.size() : std::min(rectangles.size(), rectangles_shown);
    std::string list = joined(first_of(rectangles, shown), ", ");
    if (shown < rectangles.size()) list += " and more, which --verbose lists";
    return counted(landblocks.size(), "landblock") + (list.empty() ? "" : " (" + list + ")");
}

std::string files_text(const WorldCheck& checked) {
    TextTable table({"File", ">Entries", ">Iteration", ">At the end of retail"});
    const auto add = [&](DatKind dat, Figure entries, std::optional<std::int32_t> iteration, std::int32_t retail) {
        table.add_row({file_name_of(dat), with_commas(checked.census[entries]),
                       iteration ? std::to_string(*iteration) : "unknown", retail});
    };
    add(DatKind::portal, Figure::portal_entries, checked.portal_iteration, end_of_retail_portal_iteration);
    add(DatKind::cell, Figure::cell_entries, checked.cell_iteration, end_of_retail_cell_iteration);
    return table.text("") +
           fmt::format("The iterations are {}those of the end of retail.\n", checked.is_end_of_retail() ? "" : "not ");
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

std::string self_check_text(const WorldCheck& checked) {
    if (!checked.self_checked) {
        return checked.is_end_of_retail() ? "No self-check of the counts of records: it needs every landblock.\n" : "";
    }
    const auto figures = published_census();
    const auto agreeing = std::ranges::count_if(
        figures, [&](const PublishedFigure& published) { return checked.census[published.figure] == published.value; });
    return fmt::format("Self-check: {} of {} counts equal those that other projects have published.\n", agreeing,
                       figures.size());
}

std::string derived_text(const WorldCheck& checked) {
    const auto& figures = checked.derived_figures;
    const auto derived =
        std::ranges::count_if(figures, [](const DerivedFigure& figure) { return figure.derived.has_value(); });
    if (derived == 0) return {};
    return fmt::format(
        "Self-check: {} of {} figures that the model derives equal those that other projects have published.\n",
        derived - std::ranges::count_if(figures, &DerivedFigure::differs), derived);
}

/// Nobody who works on datscope has the retail files, so even a run in which all agrees is news.
std::string bug_report_text(const WorldCheck& checked, bool thorough) {
    constexpr std::size_t shown_of_each_kind = 3;
    std::string text = fmt::format(
        "\nIf these are the game's own files, untouched, please paste this into a bug report, even if all agrees:\n"
        "```\ndatcheck {}{}: {}\nportal iteration {}, {} entries; cell iteration {}, {} entries, {} landblocks\n",
        version_text(), thorough ? " --thorough" : "", name_of(checked.verdict()), *checked.portal_iteration,
        checked.census[Figure::portal_entries], *checked.cell_iteration, checked.census[Figure::cell_entries],
        checked.present_landblocks.size());
    text += self_check_text(checked) + derived_text(checked);
    for (const PublishedFigure& published :
         checked.self_checked ? published_census() : std::span<const PublishedFigure>()) {
        const std::uint64_t count = checked.census[published.figure];
        if (count != published.value)
            text += fmt::format("{}: {}, published {}\n", published.name, count, published.value);
    }
    for (const DerivedFigure& figure : checked.derived_figures) {
        if (figure.differs())
            text += fmt::format("{} {}: {}, published {}\n", figure.subject, figure.fact, *figure.derived,
                                figure.published);
    }
    for (const auto& [kind, group] : checked.problems.groups()) {
        if (kind.cause == Cause::census_mismatch) continue;
        text +=
            fmt::format("{} {} {} ({})\n", name_of(kind.severity), name_of(kind.dat), name_of(kind.cause), group.count);
        if (kind.cause == Cause::uncounted_cells || kind.cause == Cause::one_way_portal) continue;
        for (const Problem& problem : first_of(group.listed, shown_of_each_kind))
            text += "  " + problem_text(problem) + '\n';
    }
    return text + "```\n";
}

std::string gaps_text(const WorldCheck& checked, bool verbose) {
    std::string text;
    if (checked.present_landblocks.empty()) {
        text += "  The cell file has no landblock at all.\n";
    } else if (checked.present_landblocks.size() < landblocks_on_map / 2) {
        text += fmt::format("  The cell file has {}; the other {} are missing.\n",
                            landblocks_text(checked.present_landblocks, verbose),
                            with_commas(landblocks_on_map - checked.present_landblocks.size()));
    } else if (!checked.has_every_landblock()) {
        text += fmt::format("  The cell file lacks {}.\n", landblocks_text(checked.missing_landblocks(), verbose));
    }
    if (!checked.incomplete_landblocks.empty()) {
        text += fmt::format("  It lacks parts of {}.\n", landblocks_text(checked.incomplete_landblocks, verbose));
    }
    return text;
}

std::string damage_text(const WorldCheck& checked, bool verbose) {
    std::uint64_t portal_faults = 0;
    for (const auto& [kind, group] : checked.problems.groups()) {
        if (kind.dat == DatKind::portal && kind.severity != Severity::note) portal_faults += group.count;
    }
    std::string text;
    if (portal_faults > 0) {
        text += fmt::format("  The portal file has {}, which can show anywhere in the world.\n",
                            counted(portal_faults, "fault"));
    }
    if (!checked.damaged_landblocks.empty()) {
        text += fmt::format("  There are faults in {}.\n", landblocks_text(checked.damaged_landblocks, verbose));
    }
    return text;
}

std::string verdict_text(const WorldCheck& checked, bool verbose) {
    switch (checked.verdict()) {
        case Soundness::sound: return "Verdict: sound. Every landblock is there and every record can be read.\n";
        case Soundness::partial:
            return "Verdict: partial. Nothing is damaged, but part of the world is missing.\n" +
                   gaps_text(checked, verbose) +
                   "  That is normal for a cut, and for a cell file that the game filled in as its player travelled.\n";
        case Soundness::damaged: break;
    }
    return "Verdict: damaged. Get a fresh copy of both files, or undo the edit.\n" + damage_text(checked, verbose) +
           gaps_text(checked, verbose);
}

}  // namespace

std::string check_text(const Result<WorldCheck>& checked, bool verbose, bool thorough) {
    if (!checked) {
        const Problem& problem = checked.error();
        return fmt::format("Verdict: refused. {} cannot be used ({}).\n",
                           problem.dat ? file_name_of(*problem.dat) : "The folder", name_of(problem.cause));
    }
    std::string text = files_text(*checked) + '\n';
    for (const auto& [kind, group] : checked->problems.groups()) text += group_text(kind, group, verbose);
    if (!checked->problems.groups().empty()) text += '\n';
    text += coverage_of(*checked).text() + self_check_text(*checked) + derived_text(*checked);
    if (thorough && !checked->is_end_of_retail())
        text += "--thorough adds nothing: the published figures are of the end-of-retail files.\n";
    return text + verdict_text(*checked, verbose) +
           (checked->is_end_of_retail() ? bug_report_text(*checked, thorough) : "");
}

}  // namespace datscope::tools
