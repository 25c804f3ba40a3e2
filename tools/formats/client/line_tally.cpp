#include "tools/formats/client/line_tally.hpp"

#include <fmt/core.h>

#include "libphysics/audit/client_frames.hpp"
#include "tools/formats/text_table.hpp"

namespace datscope::tools {
namespace {

void complain(LineTally& tally, std::string_view kind, Severity severity, std::uint64_t line, std::string message) {
    Finding finding;
    finding.kind = kind;
    finding.severity = severity;
    finding.message = std::move(message);
    finding.details.push_back(line_detail(line));
    tally.complaints.push_back(std::move(finding));
}

void note_unreadable(LineTally& tally, std::uint64_t line, const Problem& problem) {
    if (++tally.unreadable > LineTally::max_complaints) {
        ++tally.complaints.back().count;
        return;
    }
    complain(tally, "unreadable_line", Severity::warning, line,
             fmt::format("line {} is not judged: {}", line, to_string(problem)));
}

}  // namespace

void NameCounts::add(std::string_view name) {
    auto found = counts_.find(name);
    if (found == counts_.end())
        found = counts_.try_emplace(std::string(counts_.size() < max_names ? name : "...")).first;
    ++found->second;
}

std::string NameCounts::text() const {
    std::string text;
    for (const auto& [name, count] : counts_) {
        text += fmt::format("{}{} ({})", text.empty() ? "" : ", ", name, with_commas(count));
    }
    return text;
}

LineTally read_each_line(TextInput& input, const std::function<Result<void>(const TextLine&)>& read) {
    LineTally tally;
    while (true) {
        const Result<std::optional<TextLine>> next = input.next_line();
        if (!next) {
            tally.cut_off = true;
            note_unreadable(tally, tally.lines + 1, next.error());
        }
        if (!next || !*next) return tally;

        const TextLine& line = **next;
        tally.lines = line.number;
        if (line.is_blank()) continue;
        const Result<void> outcome = line.too_long ? failure(line.whole_text().error()) : read(line);
        if (outcome) continue;
        if (line.unterminated && outcome.error().cause == Cause::truncated) {
            tally.cut_off = true;
            complain(tally, "cut_off_line", Severity::note, line.number,
                     fmt::format("line {}, the last, is cut off, as by a crash, and is not judged", line.number));
        } else {
            note_unreadable(tally, line.number, outcome.error());
        }
    }
}

Problem nothing_usable(const TextInput& input, const LineTally& tally, std::string_view lack) {
    std::string message = fmt::format("{} has nothing to judge: {}", input.name(), lack);
    if (!tally.complaints.empty()) message += fmt::format(" ({})", tally.complaints.front().message);
    return {Cause::bad_input, std::move(message)};
}

}  // namespace datscope::tools
