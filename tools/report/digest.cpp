#include "tools/report/digest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "tools/io/text_table.hpp"
#include "tools/report/finding_format.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t usual_examples = 3;
constexpr std::size_t lines_of_two_screens = 100;

}  // namespace

void Digest::add(Finding finding) {
    Cause& cause = causes_[{finding.severity, name_of(finding.kind), departure_text(finding)}];
    ++cause.findings;
    is_about_content_ |= finding.row || is_about_layout(finding.kind);
    cause.estimate |= finding.departures.is_estimate();
    if (finding.kind == FindingKind::vestibule_edge) return;  // Most doorways have one, so they would bury the rest.
    if (finding.kind == FindingKind::different_answer && !worst_) return;  // The causes have their own examples.
    if (finding.severity == Severity::note && finding.model) {
        Example& example = cause.by_model[finding.model];
        if (++example.stands_for == 1 || finding.size > example.finding.size) example.finding = std::move(finding);
        return;
    }
    const auto milder = std::ranges::partition_point(
        cause.worst, [&](const Example& other) { return !(other.finding.size < finding.size); });
    const std::size_t kept = worst_.value_or(usual_examples);
    if (static_cast<std::size_t>(milder - cause.worst.begin()) >= kept) return;
    cause.worst.insert(milder, {std::move(finding), 1});
    if (cause.worst.size() > kept) cause.worst.pop_back();
}

void Digest::for_each_example(const std::function<void(Finding&)>& visit) {
    for (auto& [key, cause] : causes_) {
        for (Example& example : cause.worst) visit(example.finding);
        for (auto& [model, example] : cause.by_model) visit(example.finding);
    }
}

std::string Digest::examples_text(const CauseKey& key, const Cause& cause, std::size_t shown) {
    std::multimap<double, const Example*, std::greater<>> by_size;  // Equals keep their order.
    for (const Example& example : cause.worst) by_size.emplace(example.finding.size, &example);
    for (const auto& [model, example] : cause.by_model) by_size.emplace(example.finding.size, &example);
    std::vector<const Example*> examples;
    for (auto next = by_size.begin(); next != by_size.end() && examples.size() < shown; ++next)
        examples.push_back(next->second);
    if (examples.empty()) return {};

    const auto& [severity, kind, departure] = key;
    std::string text = fmt::format("\n{}{}{}: {}\n", kind,
                                   departure.empty()                          ? ""
                                   : examples.front()->finding.like().empty() ? ", from "
                                                                              : ", ",
                                   departure, examples.front()->finding.message);
    for (const Example* example : examples) {
        const Finding& finding = example->finding;
        text += "  " + finding_headline(finding);
        if (finding.row && finding.instance) text += ", from " + row_text(*finding.row);
        if (example->stands_for > 1)
            text += fmt::format(" (the worst of {} of this model)", with_commas(example->stands_for));
        text += '\n';
        if (finding.message != examples.front()->finding.message) text += "    " + finding.message + '\n';
        text += finding_body(finding, "    ");
    }
    return text;
}

std::string Digest::text_within(const Allowance& allowance) const {
    std::vector<const std::pair<const CauseKey, Cause>*> in_order;
    in_order.reserve(causes_.size());
    for (const auto& entry : causes_) in_order.push_back(&entry);
    std::ranges::sort(in_order, {}, [](const auto* entry) {
        const auto& [severity, kind, departure] = entry->first;
        return std::tuple(-static_cast<int>(severity), kind, -static_cast<std::int64_t>(entry->second.findings),
                          std::string_view(departure));
    });

    TextTable table({"severity", "kind", ">findings", is_about_content_ ? "" : "departure"});
    std::string examples;
    std::map<std::string_view, std::size_t> causes_of_kind;
    for (const auto* entry : in_order) {
        const auto& [key, cause] = *entry;
        const auto& [severity, kind, departure] = key;
        table.add_row(
            {severity, kind, with_commas(cause.findings),
             (departure.empty() && !is_about_content_ ? "-" : departure) + (cause.estimate ? " (an estimate)" : "")});
        if (++causes_of_kind[kind] > allowance.causes) continue;
        examples += examples_text(key, cause, severity == Severity::note ? allowance.notes : allowance.faults);
    }
    const bool any_is_like = std::ranges::any_of(
        causes_, [](const auto& entry) { return std::get<2>(entry.first).starts_with("only like"); });
    if (any_is_like)
        examples +=
            "\n\"Only like\": that departure would give this value, but the rest of the input does not agree with it.";
    return table.text() + examples + "\n--worst N shows N of each cause, and --json lists every finding.\n";
}

std::string Digest::text(std::size_t lines_used) const {
    if (causes_.empty()) return {};
    if (worst_) return text_within({*worst_, *worst_});

    // Notes give way first, then the rarer causes. Every kind of error or warning keeps an example.
    constexpr std::array<Allowance, 9> allowances{{{usual_examples, usual_examples},
                                                   {usual_examples, 2},
                                                   {usual_examples, 1},
                                                   {2, 1},
                                                   {1, 1},
                                                   {1, 0},
                                                   {1, 0, 6},
                                                   {1, 0, 3},
                                                   {1, 0, 1}}};
    std::string text;
    for (const Allowance& allowance : allowances) {
        text = text_within(allowance);
        if (lines_used + static_cast<std::size_t>(std::ranges::count(text, '\n')) <= lines_of_two_screens) break;
    }
    return text;
}

}  // namespace datscope::tools
