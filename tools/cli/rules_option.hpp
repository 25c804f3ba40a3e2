// --rules: a profile, a list of rules, or a file that describes the user's own client.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libphysics/audit/departures/departures.hpp"
#include "tools/cli/command.hpp"
#include "tools/io/file_roles.hpp"

namespace datscope::tools {

struct ClientRules {
    std::string name;  ///< The value of the option, or the `name` in the file.
    RuleSet rules;
    std::vector<const Profile*> profiles;  ///< Those that it draws on.
};

void add_rules_option(Command& command, std::optional<std::string>& value);

/// Nothing without the option. Refuses an unknown name or an unusable file.
std::optional<ClientRules> resolve_rules(FileRoles& files, const std::optional<std::string>& value);

}  // namespace datscope::tools
