// dataudit rules
#include <fmt/core.h>

#include "libphysics/audit/departures/departures.hpp"
#include "tools/cli/context.hpp"
#include "tools/dataudit/commands.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {
namespace {

void write_rules(JsonWriter& json) {
    json.objects("rules", all_rules(), [&](const RuleInfo& rule) {
        json.field("name", rule.name).field("stage", rule.stage).field("estimate", rule.estimate);
        json.field("does", rule.does).field("effect", rule.effect);
    });
    json.objects("profiles", all_profiles(), [&](const Profile& profile) {
        json.field("name", profile.name).field("program", profile.program).field("rules", profile.rules.rules());
        json.field("leaves_out", profile.leaves_out);
    });
}

std::string departures_text() {
    std::string text =
        "Rules, in the order in which they act: what the client does, then what a player would notice.\n";
    std::optional<RuleStage> stage;
    for (const RuleInfo& rule : all_rules()) {
        if (rule.stage != stage) text += fmt::format("\n{}\n", name_of(rule.stage));
        stage = rule.stage;
        text += fmt::format("  {:30}{}\n  {:30}{}\n", rule.name, rule.does, rule.estimate ? "  (an estimate)" : "",
                            rule.effect);
    }
    text += "\nProfiles. Each is a reading of that program's source or notes, not a run of it.\n";
    for (const Profile& profile : all_profiles()) {
        text += fmt::format("\n{}: {}\n  {}\n  Leaves out: {}.\n", profile.name, profile.program,
                            to_string(profile.rules), profile.leaves_out);
    }
    return text +
           "\n--rules takes a profile, names with commas between them, or a file that describes your client:\n"
           "  {\"name\": \"my client\", \"profile\": \"openac\", \"rules\": [\"only_bsps\"], \"without\": "
           "[\"scale_by_x\"]}\n";
}

}  // namespace

void add_rules_command(Command& tool) {
    Command command = tool.subcommand("rules", "List the known departures from retail, and the clients that have them");
    command.builds_world();  // Unused, so that a script can give every command the same options.
    command.writes_output();
    command.offers_json();
    command.examples({"dataudit rules", "dataudit rules -o rules.json"});
    command.action([](Context& context) { Report(context, "rules").finish({departures_text, write_rules}); });
}

}  // namespace datscope::tools
