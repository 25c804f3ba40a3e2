#include "tools/engine/grade_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libdat/support/text.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/explanation_json.hpp"
#include "tools/json/query_output.hpp"
#include "tools/movement/command_text.hpp"
#include "tools/movement/explanation_text.hpp"
#include "tools/movement/mover_report.hpp"
#include "tools/report/finding_format.hpp"

namespace datscope::tools {
namespace {

/// Rounded down, so that only a whole pass is 100%.
std::string pass_rate(const CaseTally& tally) {
    const std::uint64_t decided = tally.cases() - tally.too_close;
    return decided == 0
               ? "-"
               : fmt::format(
                     "{:.1f}%",
                     std::floor(1000.0 * static_cast<double>(tally.passed) / static_cast<double>(decided)) / 10);
}

using NamedTallies = std::vector<std::pair<std::string, CaseTally>>;

std::string tally_table(std::string heading, const NamedTallies& rows, const CaseTally& all) {
    std::vector<std::string> headings{std::move(heading), ">cases", ">pass", ">differ"};
    const std::array rare{std::pair(">too close", &CaseTally::too_close),
                          std::pair(">unsupported", &CaseTally::unsupported),
                          std::pair(">not judged", &CaseTally::not_judged)};
    for (const auto& [name, count] : rare) {
        if (all.*count > 0) headings.emplace_back(name);
    }
    TextTable table(std::move(headings));
    for (const auto& [name, tally] : rows) {
        std::vector<TextTable::Cell> cells{excerpt(name), with_commas(tally.cases()), pass_rate(tally),
                                           with_commas(tally.differing)};
        for (const auto& [unused, count] : rare) {
            if (all.*count > 0) cells.emplace_back(with_commas(tally.*count));
        }
        if (tally.cases() > 0) table.add_row(cells);
    }
    return table.text();
}

std::string rates_text(const EngineGrade& grade) {
    NamedTallies tiers;
    for (const Tier tier : all_tiers)
        tiers.emplace_back(fmt::format("{} {}", static_cast<int>(tier) + 1, name_of(tier)),
                           grade.by_tier.at(static_cast<std::size_t>(tier)));
    return fmt::format("{} of {} pass: {}{}.\n\n{}\n{}", with_commas(grade.all.passed),
                       counted(grade.all.cases(), "case"), pass_rate(grade.all),
                       grade.all.too_close > 0
                           ? fmt::format(", leaving out {} too close to call", with_commas(grade.all.too_close))
                           : "",
                       tally_table("tier", tiers, grade.all),
                       tally_table("family", {grade.by_family.begin(), grade.by_family.end()}, grade.all));
}

std::vector<std::string_view> keys_where(const EngineGrade& grade, bool compared) {
    std::vector<std::string_view> names;
    for (std::size_t key = 0; key < answer_key_count; ++key) {
        if (compared ? grade.compared.at(key) > 0 : grade.offered[key] && grade.compared.at(key) == 0)
            names.push_back(name_of(static_cast<AnswerKey>(key)));
    }
    return names;
}

/// The keys that tell where it is, and the one that differs.
std::string moment_line(const CaseDifference& found, const Moment& moment) {
    Finding shown;
    shown.retail = side_of(moment);
    std::erase_if(shown.retail.details, [&](const Detail& detail) {
        return detail.name != "position" && detail.name != "cell" &&
               (!found.difference.key || detail.name != name_of(*found.difference.key));
    });
    for (Detail& detail : shown.retail.details) {
        if (std::holds_alternative<std::nullopt_t>(detail.value)) detail.value = std::string("none");
    }
    return moment.values.empty() ? "its answer has ended" : finding_sides(shown).front().second;
}

std::string example_text(const CaseDifference& found, std::string_view dats) {
    constexpr std::size_t longest_command = 2000;
    const std::string margin(13, ' ');
    std::string text = fmt::format("     case    {}: {}\n", excerpt(found.name), found.message());
    const auto* walk = std::get_if<WalkQuery>(&found.query);
    const bool has_offset =
        walk != nullptr && found.difference.moment > 0 && found.difference.moment <= walk->offsets.size();
    if (found.from)
        text += fmt::format("     from    {}{}\n", position_text(*found.from),
                            has_offset ? " by " + point_text(walk->offsets.back()) : "");
    text += fmt::format("     retail  {}\n", moment_line(found, found.retail));
    if (!found.failure) text += fmt::format("     engine  {}\n", moment_line(found, found.engine));
    const std::string why = rules_text(found.explanation, std::nullopt, margin);
    if (placement_of(found.query) != nullptr && !found.failure)
        text += "     why     " + (why.empty() ? "nothing was in retail's way\n" : why.substr(margin.size()));
    const std::string command = query_command_text(found.query, dats);
    return text + fmt::format("     repeat  {}\n", command.size() <= longest_command
                                                       ? command
                                                       : "too long to print; --json has the command");
}

std::string trivial_text(const EngineGrade& grade, std::string_view dats) {
    if (!grade.trivial_example) return "";
    std::vector<std::string> tiers;
    for (const Tier tier : all_tiers) {
        const CaseTally& tally = grade.trivial.at(static_cast<std::size_t>(tier));
        if (tally.differing > 0)
            tiers.push_back(fmt::format("{} of {} in tier {}", tally.differing, tally.cases(), name_of(tier)));
    }
    return fmt::format(
        "Check the adapter first: trivial cases fail, on a level floor with room all round: {}.\n"
        "Until they pass, what follows says little about the engine. A position is the origin's, in its cell's "
        "landblock.\n{}\n",
        joined(tiers, ", "), example_text(*grade.trivial_example, dats));
}

std::string cause_heading(const DifferenceGroup& group) {
    const std::string count = counted(group.cases.size(), "case");
    if (!group.slip) {
        return fmt::format("A lead, {}: {}  [docs/model/{}]\n   The first move that differs met that, as did {}.\n",
                           count, to_string(group.pattern), group.pattern.section,
                           counted(group.agreeing_moves, "move that agrees", "moves that agree"));
    }
    const KnownSlip& slip = known_slips()[group.slip->slip];
    return fmt::format(
        "{} known slip, {}: {}  [docs/model/{}]\n   {} of the {} that depend on it differ{}.\n   {}\n",
        group.slip->is_inferred ? "Probably a" : "A", count, slip.name, slip.section,
        with_commas(group.slip->differing), with_commas(group.slip->cases),
        group.slip->is_inferred ? ". Other slips would explain those, but the engine has nearly all of ACE's" : "",
        slip.change);
}

std::string causes_text(const GradeReport& report) {
    std::vector<const DifferenceGroup*> causes;
    for (const auto* list : {&report.grade.slips, &report.grade.leads}) {
        for (const DifferenceGroup& group : *list) causes.push_back(&group);
    }
    if (causes.empty()) return "";
    // What is only inferred comes last. Leads keep their order, since each has only what the earlier ones left.
    const auto weight = [](const DifferenceGroup* group) {
        return group->slip && group->slip->is_inferred ? 0 : group->cases.size();
    };
    std::vector<const DifferenceGroup*> in_order;
    const auto first_lead = causes.begin() + static_cast<std::ptrdiff_t>(report.grade.slips.size());
    for (auto slip = causes.begin(), lead = first_lead; slip != first_lead || lead != causes.end();)
        in_order.push_back(lead == causes.end() || (slip != first_lead && weight(*slip) >= weight(*lead)) ? *slip++
                                                                                                          : *lead++);

    std::string text = "\nCauses, worst first. A lead says where to look, and not what is wrong.\n";
    TextTable rest({"", ">cases", "cause", "model", "for example"});
    for (std::size_t i = 0; i < in_order.size(); ++i) {
        const DifferenceGroup& group = *in_order[i];
        if (i < report.causes_shown) {
            text += fmt::format("\n{}. {}{}", i + 1, cause_heading(group),
                                group.example ? example_text(*group.example, report.dats) : "");
            continue;
        }
        const KnownSlip* slip = group.slip ? &known_slips()[group.slip->slip] : nullptr;
        rest.add_row({slip == nullptr           ? "lead"
                      : group.slip->is_inferred ? "probable slip"
                                                : "slip",
                      with_commas(group.cases.size()),
                      slip != nullptr ? std::string(slip->name) : to_string(group.pattern),
                      slip != nullptr ? slip->section : group.pattern.section,
                      excerpt(group.example ? group.example->name : group.cases.front())});
    }
    if (!rest.empty()) text += "\nThe rest, which --causes N shows in full:\n" + rest.text();
    return text;
}

/// A difference that is always in one lesser key comes from how that key is filled in, whatever the moves met.
std::string one_key_text(const EngineGrade& grade) {
    constexpr std::uint64_t convincing = 10;
    const auto most = std::ranges::max_element(grade.first_differing);
    const auto key = static_cast<AnswerKey>(most - grade.first_differing.begin());
    if (key == AnswerKey::position || *most < convincing || 10 * *most < 8 * grade.all.differing) return "";
    return fmt::format("\nIn {} of the {} it is \"{}\" that differs first. See first how the adapter fills that in.\n",
                       with_commas(*most), counted(grade.all.differing, "difference"), name_of(key));
}

std::string failures_text(const GradeReport& report) {
    const EngineGrade& grade = report.grade;
    std::string text;
    for (const DifferenceGroup& group : first_of(grade.failures, std::max<std::size_t>(report.causes_shown, 1)))
        text += fmt::format("\nNo answer, {}:\n{}", counted(group.cases.size(), "case"),
                            example_text(*group.example, report.dats));
    return grade.ungrouped == 0 ? text
                                : text + fmt::format("\nIn no group: {}; --worst N shows them.\n",
                                                     counted(grade.ungrouped, "difference"));
}

void write_tally_fields(JsonWriter& json, const CaseTally& tally) {
    json.field("cases", tally.cases()).field("passed", tally.passed).field("differing", tally.differing);
    json.field("too_close", tally.too_close)
        .field("unsupported", tally.unsupported)
        .field("not_judged", tally.not_judged);
}

void write_group_fields(JsonWriter& json, const DifferenceGroup& group, std::string_view dats) {
    json.field("cases", group.cases).object_if(group.example != nullptr, "example", [&] {
        const CaseDifference& found = *group.example;
        json.field("case", found.name).field("move", found.difference.moment).field("message", found.message());
        write_query(json.key("query"), found.query);
        json.field("explanation", found.explanation).field("command", query_command_text(found.query, dats));
    });
}

}  // namespace

std::string GradeReport::text() const {
    const std::vector<std::string_view> not_given = keys_where(grade, false);
    const std::vector<std::string_view> compared = keys_where(grade, true);
    return trivial_text(grade, dats) + rates_text(grade) + one_key_text(grade) + causes_text(*this) +
           failures_text(*this) +
           fmt::format("\nCompared, to within {} m: {}.\n", answer_tolerance,
                       compared.empty() ? "nothing" : joined(compared, ", ")) +
           (not_given.empty()
                ? ""
                : fmt::format("Not compared, since the engine does not give them: {}.\n", joined(not_given, ", ")));
}

void GradeReport::write_summary_fields(JsonWriter& json) const {
    write_tally_fields(json, grade.all);
    json.objects("tiers", all_tiers, [&](Tier tier) {
        write_tally_fields(json.field("name", tier), grade.by_tier.at(static_cast<std::size_t>(tier)));
        write_tally_fields(json.key("trivial").begin_object(), grade.trivial.at(static_cast<std::size_t>(tier)));
        json.end_object();
    });
    json.objects("families", grade.by_family,
                 [&](const auto& family) { write_tally_fields(json.field("name", family.first), family.second); });
    json.field("keys", keys_where(grade, true)).field("keys_not_given", keys_where(grade, false));
    json.field("check_adapter", grade.trivial_example != nullptr).field("ungrouped", grade.ungrouped);
}

void GradeReport::write_causes(JsonWriter& json) const {
    json.objects("slips", grade.slips, [&](const DifferenceGroup& group) {
        const KnownSlip& slip = known_slips()[group.slip->slip];
        json.field("name", slip.name).field("section", slip.section).field("change", slip.change);
        json.field("inferred", group.slip->is_inferred).field("dependent_cases", group.slip->cases);
        write_group_fields(json, group, dats);
    });
    json.objects("failures", grade.failures,
                 [&](const DifferenceGroup& group) { write_group_fields(json, group, dats); });
    json.objects("leads", grade.leads, [&](const DifferenceGroup& group) {
        const Encounter& pattern = group.pattern;
        json.field("rule", pattern.rule).field("section", pattern.section).field("activity", pattern.activity);
        json.field("shape", pattern.shape).field("mover", pattern.mover).field("indoors", pattern.indoors);
        write_group_fields(json.field("agreeing_moves", group.agreeing_moves), group, dats);
    });
}

void add_paths(WalkScene& scene, const CaseDifference& found) {
    if (!found.from || found.difference.moment == 0) return;
    const std::string name = excerpt(found.name);
    std::vector<Position> path{*found.from};
    path.insert(path.end(), found.explanation.path.begin(), found.explanation.path.end());
    SceneNote& note = scene.last_note();
    if (const std::optional<ItemIndex> retail = scene.add_path("of retail, " + name, path)) {
        note.subject = retail;
        note.marks.push_back({*retail, "retail"});
    }
    const auto* point = found.engine.get<Vec3>(AnswerKey::position);
    // An end that is far off would only bring in landblocks that have nothing to do with it.
    if (point == nullptr || !found.difference.key || !(found.difference.metres < landcell_size)) return;
    const auto* cell = found.engine.get<CellId>(AnswerKey::cell);
    const std::array ends{*found.from, Position{cell != nullptr ? *cell : found.from->cell, {*point}}};
    note.marks.push_back({*scene.add_path("of the engine, " + name, ends, Layer::client), "client", Layer::client});
}

}  // namespace datscope::tools
