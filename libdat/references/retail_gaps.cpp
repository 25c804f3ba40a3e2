#include "libdat/references/retail_gaps.hpp"

#include "datscope/dat/check.hpp"

namespace datscope {
namespace {

std::optional<std::uint64_t> entry_count(const DatFile& file) {
    std::uint64_t count = 0;
    const Result<void> walked = file.for_each_entry(RecordId(0), RecordId(0xFFFFFFFF), [&](const Entry&) { ++count; });
    return walked ? std::optional(count) : std::nullopt;
}

}  // namespace

bool looks_like_retail(const DatPair& dats) {
    return dats.portal.iteration().value_or(std::nullopt) == end_of_retail_portal_iteration &&
           dats.cell.iteration().value_or(std::nullopt) == end_of_retail_cell_iteration &&
           entry_count(dats.portal) == end_of_retail_portal_entries &&
           entry_count(dats.cell).value_or(UINT64_MAX) <= end_of_retail_cell_entries;
}

Problem as_news_about_retail(Problem problem) {
    problem.severity = Severity::note;
    problem.message += "; the retail files may be like this, so if yours are untouched, please report it";
    return problem;
}

}  // namespace datscope
