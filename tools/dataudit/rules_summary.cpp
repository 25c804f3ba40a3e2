#include "tools/dataudit/rules_summary.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

std::string caveat_of(const Profile& profile) {
    return fmt::format("The profile {} is a reading of its program's source or notes, not a run of it.", profile.name);
}

}  // namespace

void write_rule_fields(JsonWriter& json, const ClientRules& client, const RuleCounts& counts) {
    json.key("client").begin_object().field("name", client.name).field("rules", client.rules.rules());
    json.objects("profiles", client.profiles, [&](const Profile* profile) {
        json.field("name", profile->name).field("caveat", caveat_of(*profile)).field("leaves_out", profile->leaves_out);
    });
    json.end_object().key("by_rule").begin_object();
    for (const Rule rule : client.rules.rules()) json.field(name_of(rule), counts[rule]);
    json.end_object();
}

std::string rule_counts_text(const ClientRules& client, const RuleCounts& counts, std::string_view changed) {
    TextTable table({"rule", ">objects", "result"});
    for (const Rule rule : client.rules.rules()) {
        table.add_row({rule, with_commas(counts[rule]), info_of(rule).estimate ? "an estimate" : "exact"});
    }
    std::string text =
        fmt::format("\nFor {}, the {} each rule alone changes:\n{}", excerpt(client.name), changed, table.text());
    for (const Profile* profile : client.profiles) {
        text += fmt::format("{}\nIt leaves out: {}.\n", caveat_of(*profile), profile->leaves_out);
    }
    return text;
}

}  // namespace datscope::tools
