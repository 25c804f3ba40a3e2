#include "tools/report/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

bool is_hidden_by(Hides hides, FindingKind kind) {
    switch (hides) {
        case Hides::nothing: return false;
        case Hides::shapes:
            return kind == FindingKind::phantom_shape || kind == FindingKind::missing_shape ||
                   kind == FindingKind::wrong_shape;
        case Hides::cells: return kind == FindingKind::wrong_cells;
        case Hides::anything: break;
    }
    return true;
}

}  // namespace

void Coverage::judged(std::string_view key, std::uint64_t count, std::string words) {
    judged_.push_back({key, count, std::move(words)});
}

void Coverage::left_alone(std::string_view what, std::uint64_t count, std::string words, Hides hides) {
    if (count > 0) left_alone_.push_back({what, count, std::move(words), hides});
}

void Coverage::left_alone(const LineTally& tally) {
    const std::uint64_t unreadable = tally.unreadable - (tally.failure ? 1 : 0);
    left_alone("unreadable_lines", unreadable, counted(unreadable, "line") + " that cannot be read");
    left_alone("lost_end", tally.cut_off ? 1 : 0,
               tally.failure ? fmt::format("everything from line {} on", tally.lines + 1)
                             : fmt::format("line {}, which is cut off, and whatever was to follow", tally.lines));
}

void Coverage::left_alone(const World& world) {
    const auto faults = static_cast<std::uint64_t>(std::ranges::count_if(
        world.problems().problems(), [](const Problem& problem) { return problem.severity != Severity::note; }));
    left_alone("damaged_records", faults,
               fmt::format("whatever {} of the DATs took away; standard error has more", counted(faults, "fault")));
}

bool Coverage::may_hide(std::optional<FindingKind> kind, const Finding& pattern) const {
    if (kind && (std::ranges::count(kinds, *kind) == 0 || (bears_on && !bears_on(*kind, pattern)))) return true;
    const std::optional<LandblockId>& landblock = pattern.landblock;
    if (landblocks && (landblocks->empty() || (landblock && !std::ranges::binary_search(*landblocks, *landblock))))
        return true;
    return !unknown_keys.empty() || std::ranges::any_of(left_alone_, [&](const Item& item) {
        return kind ? is_hidden_by(item.hides, *kind) : item.hides != Hides::nothing;
    });
}

std::string Coverage::text() const {
    std::vector<std::string_view> parts;
    for (const Item& item : judged_) {
        if (item.count > 0 && !item.words.empty()) parts.push_back(item.words);
    }
    std::string text = parts.empty() ? "" : fmt::format("Judged: {}.\n", joined(parts, "; "));
    for (const Item& item : left_alone_) text += fmt::format("Not judged: {}.\n", item.words);
    for (const std::string& key : unknown_key_texts(unknown_keys)) text += fmt::format("Not read: {}.\n", key);
    return text;
}

void write_json(JsonWriter& json, const Coverage& coverage) {
    json.begin_object();
    for (const Coverage::Item& item : coverage.judged_) json.field(item.key, item.count);
    json.field("whole", coverage.is_whole());
    json.objects("left_alone", coverage.left_alone_, [&](const Coverage::Item& item) {
        json.field("what", item.key).field("count", item.count).field("why", item.words);
    });
    json.objects("unknown_keys", coverage.unknown_keys.tallies(), [&](const auto& entry) {
        const auto& [key, tally] = entry;
        json.field("key", key).field("count", tally.count);
        json.field("nearest", tally.nearest.empty() ? std::nullopt : std::optional(tally.nearest));
    });
    json.end_object();
}

std::vector<std::string> unknown_key_texts(const UnknownKeys& keys) {
    std::vector<std::string> texts;
    for (const auto& [key, tally] : keys.tallies()) {
        texts.push_back(tally.nearest.empty()
                            ? fmt::format("further unknown keys ({})", counted(tally.count, "time"))
                            : fmt::format(R"(the unknown key "{}" ({}); the nearest known one is "{}")", key,
                                          counted(tally.count, "time"), tally.nearest));
    }
    return texts;
}

}  // namespace datscope::tools
