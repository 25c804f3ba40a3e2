#include "tools/io/line_tally.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

void complain(LineTally& tally, FindingKind kind, std::uint64_t line, std::string message) {
    tally.complaints.push_back({.kind = kind, .message = std::move(message), .details = {line_detail(line)}});
}

void note_unreadable(LineTally& tally, std::uint64_t line, const Problem& problem) {
    if (++tally.unreadable > LineTally::max_complaints) {
        ++tally.complaints.back().count;
        return;
    }
    complain(tally, FindingKind::unreadable_line, line,
             fmt::format("line {} is not judged: {}", line, to_string(problem)));
}

}  // namespace

void NameCounts::add(std::string_view name) {
    auto found = counts_.find(name);
    if (found == counts_.end())
        found = counts_.try_emplace(std::string(counts_.size() < max_names ? name : "...")).first;
    ++found->second;
}

std::uint64_t NameCounts::total() const {
    std::uint64_t total = 0;
    for (const auto& [name, count] : counts_) total += count;
    return total;
}

std::string NameCounts::text() const {
    return joined(counts_, ", ",
                  [](const auto& name) { return fmt::format("{} ({})", name.first, with_commas(name.second)); });
}

LineTally read_each_line(TextInput& input, const TextInput::ReadLine& read) {
    LineTally tally;
    const auto read_and_count = [&](const TextLine& line) { return read(line).map([&] { ++tally.read; }); };
    const Result<void> whole = input.for_each_line(read_and_count, [&](const BadLine& line) {
        if (!line.cut_off) return note_unreadable(tally, line.number, line.problem);
        tally.cut_off = true;
        complain(tally, FindingKind::cut_off_line, line.number,
                 fmt::format("line {}, the last, is cut off, as by a crash, and is not judged", line.number));
    });
    tally.lines = input.lines_read();
    if (!whole) {
        tally.cut_off = true;
        tally.failure = whole.error();
        ++tally.unreadable;
        complain(tally, FindingKind::unreadable_line, tally.lines + 1,
                 fmt::format("from line {} on, nothing is judged: {}", tally.lines + 1, whole.error().message));
    }
    return tally;
}

Problem nothing_usable(const TextInput& input, const LineTally& tally, std::string_view lack) {
    if (tally.failure && tally.lines == 0) return *tally.failure;
    std::string message = fmt::format("{} has nothing to judge: {}", input.name(), lack);
    if (!tally.complaints.empty()) message += fmt::format(" ({})", tally.complaints.front().message);
    return {Cause::bad_input, std::move(message)};
}

}  // namespace datscope::tools
