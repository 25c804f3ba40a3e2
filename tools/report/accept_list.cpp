#include "tools/report/accept_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "libdat/support/text.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_input.hpp"
#include "tools/json/json_input.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/report/finding_format.hpp"

namespace datscope::tools {
namespace {

/// What an entry can match on. All but the last two must be equal, the numbers of `client` aside.
constexpr std::array<std::string_view, 9> match_keys{"kind",      "id",     "landblock", "model",  "cell",
                                                     "departure", "client", "origin",    "at_most"};
constexpr unsigned id_bit = 1U << 1, departure_bit = 1U << 5, client_bit = 1U << 6, origin_bit = 1U << 7,
                   at_most_bit = 1U << 8;

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A client's value in words, parted into what must be equal and what may differ by rounding.
struct PinnedValue {
    explicit PinnedValue(std::string_view text) {
        while (!text.empty()) {
            const std::string_view word = text.substr(0, text.find_first_of(" ,;()"));
            const std::optional<float> number = parse_float(word);
            if (number) numbers.push_back(*number);
            if (!word.empty()) words.append(number ? "#" : lower_case(word)).append(" ");
            text.remove_prefix(std::min(word.size() + 1, text.size()));
        }
    }

    std::string words;
    std::vector<double> numbers;
};

/// The values of those of the `keys` that must be equal, as one string.
std::string signature(const Finding& finding, std::string_view kind, std::string_view departure,
                      const PinnedValue& client, unsigned keys) {
    const std::array<std::string, match_keys.size() - 2> values{lower_case(kind),
                                                                lower_case(finding.id.value_or("")),
                                                                finding.landblock ? to_string(*finding.landblock) : "",
                                                                to_string(finding.model),
                                                                to_string(finding.cell),
                                                                lower_case(departure),
                                                                client.words};
    std::string text = std::to_string(keys);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if ((keys >> i & 1U) != 0) text.append("\n").append(values[i]);
    }
    return text;
}

/// A sum with weights that have no common measure, so that it tells apart the points of a grid too.
struct NumberSum {
    NumberSum(const Vec3& origin, std::span<const double> numbers) {
        for (const double coordinate : {origin.x, origin.y, origin.z}) add(coordinate);
        for (const double number : numbers) add(number);
    }

    void add(double number) {
        constexpr double golden_ratio = 1.6180339887498949;
        weight = 0.5 + std::fmod(weight + golden_ratio, 1);
        value += weight * number;
        tolerance += weight * length_tolerance;
    }

    double value = 0;
    double tolerance = 0;
    double weight = 0;
};

/// A misspelt key is refused, because leaving it out would accept more than was meant.
unsigned keys_of(JsonValue entry) {
    entry.reject_keys_but(
        {"label", "kind", "id", "landblock", "model", "cell", "departure", "client", "at_most", "origin"});
    unsigned keys = 0;
    for (std::size_t i = 0; i < match_keys.size(); ++i) {
        if (entry.find(match_keys[i])) keys |= 1U << i;
    }
    if ((keys & ~at_most_bit) == 0)
        entry.reject("this would accept every finding; add a kind, an id or another key to match");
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

std::optional<FindingKind> kind_named(std::string_view name) {
    const auto kinds = all_finding_kinds();
    const auto found = std::ranges::find(kinds, lower_case(name), &FindingKindInfo::name);
    return found == kinds.end() ? std::nullopt : std::optional(found->kind);
}

}  // namespace

AcceptList AcceptList::read(std::string_view file_name) {
    AcceptList list;
    TextInput input = require(TextInput::open(file_name));
    const auto add = [&](const TextLine& line) {
        return visit_json(line.text, [&](JsonValue json) {
            const auto text = [&](std::string_view key) { return json.find(key) ? json[key].string() : ""; };
            const KeySet keys = keys_of(json);
            const PinnedValue client(text("client"));
            Entry entry{std::string(json["label"].string()),
                        std::string(line.text),
                        line.number,
                        pattern_of(json),
                        kind_named(text("kind")),
                        client.numbers};
            entry.has_unknown_kind = !entry.kind && !text("kind").empty();
            if (const auto most = json.find("at_most")) entry.at_most = most->number();
            list.key_sets_.insert(keys);
            list.index_[signature(entry.pattern, text("kind"), text("departure"), client, keys)].unused.emplace(
                std::pair(NumberSum(entry.pattern.origin.value_or(Vec3()), client.numbers).value,
                          -entry.at_most.value_or(unbounded)),
                list.entries_.size());
            list.entries_.push_back(std::move(entry));
        });
    };
    require(input.for_each_line(add, [&](const BadLine& line) {
        refuse(fmt::format("{}: {}", input.where(line.number), to_string(line.problem)));
    }));
    return list;
}

/// Each unused entry that matches is looked at once, and of the used ones only a few, so that thousands of entries at
/// one place cost no more than as many at different ones.
std::size_t AcceptList::first_match(Similar& similar, KeySet keys, const Finding& finding,
                                    std::span<const double> numbers) {
    const bool by_origin = (keys & origin_bit) != 0;
    const NumberSum sum(by_origin ? *finding.origin : Vec3(), numbers);
    const auto matches = [&](const Entry& entry) {
        return (!by_origin || same_point(*entry.pattern.origin, *finding.origin)) &&
               std::ranges::equal(entry.pinned_numbers, numbers, same_length);
    };
    // The first from `at` on that is near enough, and allows the finding's size.
    const auto candidate = [&](ByNumbers& entries, ByNumbers::iterator at) {
        for (; at != entries.end() && at->first.first <= sum.value + sum.tolerance;
             at = entries.upper_bound({at->first.first, unbounded})) {
            if (finding.size <= length_tolerance - at->first.second) return at;
        }
        return entries.end();
    };
    const std::pair lowest(sum.value - sum.tolerance, -unbounded);

    std::size_t first = entries_.size();
    int wanted = 16;
    for (auto at = similar.used.lower_bound(lowest);
         wanted > 0 && (at = candidate(similar.used, at)) != similar.used.end(); ++at) {
        if (!matches(entries_[at->second])) continue;
        first = std::min(first, at->second);
        --wanted;
    }
    for (auto at = similar.unused.lower_bound(lowest); (at = candidate(similar.unused, at)) != similar.unused.end();) {
        const auto entry = at++;
        if (!matches(entries_[entry->second])) continue;
        entries_[entry->second].used = true;
        first = std::min(first, entry->second);
        ByNumbers::node_type taken = similar.unused.extract(entry);
        if ((keys & client_bit) != 0) break;
        similar.used.insert(std::move(taken));
    }
    const bool can_be_pinned =
        (keys & (id_bit | origin_bit)) != 0 && (keys & (departure_bit | client_bit | at_most_bit)) == 0;
    if (can_be_pinned && first < entries_.size() && entries_[first].kind)
        entries_[first].pinned_lines += accept_line(finding, entries_[first].label);
    return first;
}

const std::string* AcceptList::label_for(const Finding& finding) {
    const bool any_is_pinned = std::ranges::any_of(key_sets_, [](KeySet keys) { return (keys & client_bit) != 0; });
    const PinnedValue client(any_is_pinned ? whole_client_text(finding) : "");
    std::size_t first = entries_.size();
    for (const KeySet keys : key_sets_) {
        if ((keys & origin_bit) != 0 && !finding.origin) continue;
        // An entry may name a departure that the finding is only like.
        std::vector<RuleSet> departures{finding.departures};
        if ((keys & departure_bit) != 0 && !finding.suspects.empty() && finding.suspects.front() != finding.departures)
            departures.push_back(finding.suspects.front());
        for (const RuleSet departure : departures) {
            const auto similar =
                index_.find(signature(finding, name_of(finding.kind), to_string(departure), client, keys));
            if (similar == index_.end()) continue;
            first = std::min(
                first,
                first_match(similar->second, keys, finding,
                            std::span(client.numbers).first((keys & client_bit) != 0 ? client.numbers.size() : 0)));
        }
    }
    return first < entries_.size() ? &entries_[first].label : nullptr;
}

std::vector<Finding> AcceptList::unused_entries(const Coverage& coverage) const {
    std::vector<Finding> notes;
    for (const Entry& entry : entries_) {
        if (entry.used) continue;
        Finding& note = notes.emplace_back(entry.pattern);
        note.details = {{"label", entry.label}, {"line", static_cast<std::int64_t>(entry.line)}};
        if (entry.has_unknown_kind)
            note.message = "This entry of the --accept file can match nothing: no finding has its kind.";
        else if (!entry.may_go(coverage))
            note.message =
                "No finding matches this entry of the --accept file, but this run did not judge enough to show that it "
                "is fixed.";
    }
    return notes;
}

std::string AcceptList::kept_lines(const Coverage& coverage) const {
    std::string lines;
    for (const Entry& entry : entries_) {
        if (!entry.may_go(coverage) || (entry.used && entry.pinned_lines.empty())) {
            lines.append(entry.text).append("\n");
        } else {
            lines += entry.pinned_lines;
        }
    }
    return lines;
}

std::string accept_line(const Finding& finding, std::string_view label) {
    JsonWriter json;
    json.begin_object().field("label", label).field("kind", finding.kind);
    // A row's guid is the same in every run, which a client's label need not be.
    const bool by_place = finding.model && finding.origin && !finding.row;
    if (finding.id && !by_place) json.field("id", *finding.id);
    if (finding.landblock) json.field("landblock", *finding.landblock);
    if (finding.model) json.field("model", finding.model);
    if (by_place) {
        json.field("origin", *finding.origin);
    } else if (finding.cell) {
        json.field("cell", finding.cell);
    }
    if (info_of(finding.kind).pin == Pin::size) {
        json.field("at_most", finding.size);
    } else if (!finding.client.empty()) {
        json.field("client", whole_client_text(finding));
    }
    return json.end_object().end_line().take_text();
}

}  // namespace datscope::tools
