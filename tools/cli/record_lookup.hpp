// From an id that a user typed to the record that it means.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "datscope/dat/parse.hpp"
#include "datscope/physics/world.hpp"
#include "tools/cli/command.hpp"
#include "tools/json/record_json.hpp"

namespace datscope::tools {

struct FoundRecord {
    DatKind dat = DatKind::portal;
    Entry entry;
};

/// --dat, which settles an id that is in both files.
void add_dat_choice_option(Command& command, std::optional<std::string>& choice);
std::optional<DatKind> parse_dat_choice(const std::optional<std::string>& choice);

/// Looks in the one file if `only` is given. Refuses an id that is malformed, in neither file, or in both.
FoundRecord require_record(Context& context, std::string_view text, std::optional<DatKind> only = std::nullopt);

/// The record, or nothing. Either way its damage is reported, which makes the exit status 1.
std::optional<ParsedRecord> parse_reporting_damage(const World& world, DatKind dat, RecordId id,
                                                   const Result<ByteView>& bytes);

/// Which entries --type selects; all of them if `names` is empty. Refuses a name that no type has.
std::function<bool(DatKind, RecordId)> type_filter(const std::vector<std::string>& names);

}  // namespace datscope::tools
