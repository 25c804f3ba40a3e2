#include "tools/report/accept_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libdat/support/text.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_input.hpp"
#include "tools/json/json_input.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {
namespace {

/// What an entry can match on. All but the last must be equal.
constexpr std::array<std::string_view, 7> match_keys{"kind", "id", "landblock", "model", "cell", "departure", "origin"};
constexpr unsigned origin_bit = 1U << (match_keys.size() - 1);

/// The values of those of the `keys` that must be equal, as one string.
std::string signature(const Finding& finding, std::string_view kind, std::string_view departure, unsigned keys) {
    const std::array<std::string, match_keys.size() - 1> values{std::string(kind),
                                                                lower_case(finding.id.value_or("")),
                                                                finding.landblock ? to_string(*finding.landblock) : "",
                                                                to_string(finding.model),
                                                                to_string(finding.cell),
                                                                std::string(departure)};
    std::string text = std::to_string(keys);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if ((keys >> i & 1U) != 0) text.append("\n").append(values[i]);
    }
    return text;
}

/// A misspelt key is refused, because leaving it out would accept more than was meant.
unsigned keys_of(JsonValue entry) {
    unsigned keys = 0;
    for (const std::string_view key : entry.keys()) {
        if (key == "label") continue;
        const auto known = std::ranges::find(match_keys, key);
        if (known == match_keys.end()) {
            entry.reject(fmt::format(
                "unknown key \"{}\"; use label, kind, id, landblock, model, cell, departure or origin", excerpt(key)));
        }
        if (entry.find(key)) keys |= 1U << (known - match_keys.begin());
    }
    if (keys == 0) entry.reject("this would accept every finding; add a kind, an id or another key to match");
    return keys;
}

Finding pattern_of(JsonValue entry) {
    Finding pattern{FindingKind::unused_acceptance};
    if (const auto id = entry.find("id")) pattern.id = id->is_string() ? std::string(id->string()) : id->json();
    if (const auto landblock = entry.find("landblock")) pattern.landblock = landblock->landblock();
    if (const auto model = entry.find("model")) pattern.model = RecordId(model->id());
    if (const auto cell = entry.find("cell")) pattern.cell = CellId(cell->id());
    if (const auto origin = entry.find("origin")) pattern.origin = origin->vector();
    return pattern;
}

}  // namespace

AcceptList AcceptList::read(std::string_view file_name) {
    AcceptList list;
    TextInput input = require(TextInput::open(file_name));
    const auto add = [&](const TextLine& line) {
        return visit_json(line.text, [&](JsonValue json) {
            const auto text = [&](std::string_view key) { return json.find(key) ? json[key].string() : ""; };
            const Entry entry{std::string(json["label"].string()), line.number, pattern_of(json)};
            const KeySet keys = keys_of(json);
            list.key_sets_.insert(keys);
            list.index_[signature(entry.pattern, text("kind"), text("departure"), keys)].emplace(
                entry.pattern.origin.value_or(Vec3()).x, list.entries_.size());
            list.entries_.push_back(entry);
        });
    };
    require(input.for_each_line(add, [&](const BadLine& line) {
        refuse(fmt::format("{}: {}", input.where(line.number), to_string(line.problem)));
    }));
    return list;
}

const std::string* AcceptList::label_for(const Finding& finding) {
    std::size_t first = entries_.size();
    for (const KeySet keys : key_sets_) {
        const bool by_origin = (keys & origin_bit) != 0;
        const auto similar =
            index_.find(signature(finding, name_of(finding.kind), to_string(finding.departures), keys));
        if (similar == index_.end() || (by_origin && !finding.origin)) continue;
        const double x = by_origin ? finding.origin->x : 0;
        const auto& by_x = similar->second;
        for (auto at = by_x.lower_bound(x - length_tolerance); at != by_x.end() && at->first <= x + length_tolerance;
             ++at) {
            Entry& entry = entries_[at->second];
            if (by_origin && !same_point(*entry.pattern.origin, *finding.origin)) continue;
            entry.used = true;
            first = std::min(first, at->second);
        }
    }
    return first < entries_.size() ? &entries_[first].label : nullptr;
}

std::vector<Finding> AcceptList::unused_entries() const {
    std::vector<Finding> notes;
    for (const Entry& entry : entries_) {
        if (entry.used) continue;
        Finding& note = notes.emplace_back(entry.pattern);
        note.details = {{"label", entry.label}, {"line", static_cast<std::int64_t>(entry.line)}};
    }
    return notes;
}

std::string accept_line(const Finding& finding, std::string_view label) {
    JsonWriter json;
    json.begin_object().field("label", label).field("kind", finding.kind);
    const bool by_place = finding.model && finding.origin;
    if (finding.id && !by_place) json.field("id", *finding.id);
    if (finding.landblock) json.field("landblock", *finding.landblock);
    if (finding.model) json.field("model", finding.model);
    if (by_place) {
        json.field("origin", *finding.origin);
    } else if (finding.cell) {
        json.field("cell", finding.cell);
    }
    return json.end_object().end_line().take_text();
}

}  // namespace datscope::tools
