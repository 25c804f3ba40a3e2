#include <fmt/core.h>

#include <algorithm>

#include "tools/datcheck/reports.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {

Coverage coverage_of(const WorldCheck& checked) {
    const Census& census = checked.census;
    std::uint64_t parsed = 0;
    for (const Figure figure :
         {Figure::gfxobjs, Figure::setups, Figure::animations, Figure::environments, Figure::degrade_tables,
          Figure::scenes, Figure::landblocks, Figure::landblock_infos, Figure::envcells})
        parsed += census[figure];
    const std::uint64_t records = census[Figure::portal_entries] + census[Figure::cell_entries];
    const auto& figures = checked.derived_figures;
    const auto derived = static_cast<std::uint64_t>(
        std::ranges::count_if(figures, [](const DerivedFigure& figure) { return figure.derived.has_value(); }));
    const auto of_world = static_cast<std::uint64_t>(std::ranges::count_if(
        figures, [](const DerivedFigure& figure) { return !figure.derived && figure.needs_whole_world; }));

    Coverage coverage;
    coverage.judged("records", records, "the stored bytes of " + counted(records, "record"));
    coverage.judged("physics_records", parsed,
                    fmt::format("the fields and references of the {} that collision reads", with_commas(parsed)));
    coverage.judged("published_counts", checked.self_checked ? published_census().size() : 0);
    coverage.judged("derived_figures", derived);
    coverage.left_alone(
        "whole_world_figures", of_world,
        fmt::format("{} of the whole world, which {}", counted(of_world, "published figure"),
                    checked.has_every_landblock() ? "--thorough works out" : "need every landblock and --thorough"));
    const std::uint64_t lacking = figures.size() - derived - of_world;
    coverage.left_alone("figures_of_absent_landblocks", lacking,
                        counted(lacking, "published figure") + " of landblocks that the cell file lacks");
    return coverage;
}

}  // namespace datscope::tools
