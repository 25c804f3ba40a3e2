#include "tools/cli/rules_option.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libdat/support/text.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_input.hpp"
#include "tools/json/json_input.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t max_rules_file_size = std::size_t{1} << 20;

std::string unknown_name(std::string_view name) {
    return fmt::format("\"{}\" is not a rule or a profile; `dataudit rules` lists them", excerpt(name));
}

/// Adds a profile or a rule. False if there is no such name.
bool add_named(std::string_view written, ClientRules& client) {
    if (const Profile* profile = profile_named(written)) {
        client.rules.add(profile->rules);
        if (std::ranges::count(client.profiles, profile) == 0) client.profiles.push_back(profile);
        return true;
    }
    const std::optional<Rule> rule = rule_named(written);
    if (rule) client.rules.add(*rule);
    return rule.has_value();
}

/// Spaces part the names too, because PowerShell hands an unquoted a,b to some programs as "a b".
ClientRules rules_of_list(const std::string& list) {
    ClientRules client{list};
    for (std::size_t start = 0; (start = list.find_first_not_of(", ", start)) != std::string::npos;) {
        const std::string name = list.substr(start, list.find_first_of(", ", start) - start);
        if (!add_named(name, client)) refuse("--rules: " + unknown_name(name));
        start += name.size();
    }
    if (client.rules.empty())
        refuse("--rules needs a profile, a list of rules or a .json file; `dataudit rules` lists them");
    return client;
}

void add_each_named(const std::optional<JsonValue>& names, ClientRules& client) {
    if (!names) return;
    for (const JsonValue name : names->is_string() ? std::vector{*names} : names->items()) {
        if (!add_named(name.string(), client)) name.reject(unknown_name(name.string()));
    }
}

ClientRules rules_of_description(JsonValue json, const std::string& file_name) {
    ClientRules client{file_name};
    if (json.is_array()) {
        add_each_named(json, client);
        return client;
    }
    json.reject_keys_but({"name", "profile", "rules", "without"});
    if (const std::optional<JsonValue> name = json.find("name")) client.name = name->string();
    add_each_named(json.find("profile"), client);
    add_each_named(json.find("rules"), client);
    ClientRules fixed;
    add_each_named(json.find("without"), fixed);
    for (const Rule rule : fixed.rules.rules()) client.rules.remove(rule);
    return client;
}

ClientRules rules_of_file(const std::string& file_name) {
    const Result<ClientRules> client = read_json(require(read_text_file(file_name, max_rules_file_size)),
                                                 [&](JsonValue json) { return rules_of_description(json, file_name); });
    if (!client) refuse(fmt::format("{}: {}", file_name, to_string(client.error())));
    return *client;
}

}  // namespace

void add_rules_option(Command& command, std::optional<std::string>& value) {
    command.option(
        "--rules", "RULES", value,
        "A client's departures: a profile, rules with commas between them, or a .json file (see dataudit rules)");
}

std::optional<ClientRules> resolve_rules(FileRoles& files, const std::optional<std::string>& value) {
    if (!value) return std::nullopt;
    const bool is_file = *value == "-" || value->find_first_of("./\\") != std::string::npos;
    if (is_file) files.reads(*value, "--rules");
    return is_file ? rules_of_file(*value) : rules_of_list(*value);
}

}  // namespace datscope::tools
