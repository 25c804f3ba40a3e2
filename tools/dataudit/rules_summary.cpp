#include "tools/dataudit/rules_summary.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

std::string caveat_of(const Profile& profile) {
    return fmt::format("The profile {} is a reading of its program's source or notes, not a run of it.", profile.name);
}

}  // namespace

Coverage coverage_of(const Selection& selection, std::uint64_t objects, const std::optional<ClientRules>& client) {
    if (client && objects == 0) refuse("there is nothing to judge: the selection has no object for --rules to act on");
    Coverage coverage;
    coverage.judged("landblocks", selection.landblocks.size());
    coverage.judged("objects", objects);
    const bool is_narrowed = !selection.cells.empty() || !selection.models.empty();
    coverage.landblocks = is_narrowed ? std::vector<LandblockId>() : selection.landblocks;
    return coverage;
}

void write_rule_fields(JsonWriter& json, const ClientRules& client, const RuleCounts& counts) {
    json.key("client").begin_object().field("name", client.name).field("rules", client.rules.rules());
    json.objects("profiles", client.profiles, [&](const Profile* profile) {
        json.field("name", profile->name).field("caveat", caveat_of(*profile)).field("leaves_out", profile->leaves_out);
    });
    json.end_object().key("by_rule").begin_object();
    for (const Rule rule : client.rules.rules()) json.field(name_of(rule), counts[rule]);
    json.end_object();
}

std::string rule_counts_text(const ClientRules& client, const RuleCounts& counts, Audited audited) {
    TextTable table({"rule", ">objects", "result"});
    for (const Rule rule : client.rules.rules()) {
        const RuleInfo& info = info_of(rule);
        if (audited == Audited::shapes && info.stage == RuleStage::cells) {
            table.add_row({rule, "-", "it changes only cells; see dataudit registration"});
        } else if (audited == Audited::cells && info.stage != RuleStage::cells && info.stage != RuleStage::pose) {
            table.add_row({rule, "-", "it changes only what is solid; see dataudit shapes"});
        } else {
            table.add_row({rule, with_commas(counts[rule]), info.estimate ? "an estimate" : "exact"});
        }
    }
    std::string text =
        fmt::format("\nFor {}, the {} each rule alone changes:\n{}", excerpt(client.name),
                    audited == Audited::shapes ? "objects whose shapes" : "solid objects whose cells", table.text());
    for (const Profile* profile : client.profiles) {
        text += fmt::format("{}\nIt leaves out: {}.\n", caveat_of(*profile), profile->leaves_out);
    }
    return text;
}

}  // namespace datscope::tools
