#include "tools/json/flag_names.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"

namespace datscope::tools {
namespace {

template <class Entry, std::size_t size>
Result<Entry> find_named(const std::array<Entry, size>& table, std::string_view what, std::string_view name) {
    for (const Entry& entry : table) {
        if (same_name(entry.name, name)) return entry;
    }
    return failure(Cause::bad_input,
                   fmt::format("unknown {} \"{}\"; use {}", what, excerpt(name), joined(table, ", ", &Entry::name)));
}

struct RunFlagName {
    std::string_view name;
    bool RunFlags::* flag;
};

constexpr std::array<RunFlagName, 3> run_flag_names{{
    {"sledding", &RunFlags::sledding},
    {"inelastic", &RunFlags::inelastic},
    {"align_path", &RunFlags::align_path},
}};

}  // namespace

void RunFlags::apply_to(RunQuery& query) const {
    query.mover.flags = mover;
    query.bounce.sledding = sledding;
    query.bounce.inelastic = inelastic;
    query.align_path = align_path;
}

Result<void> set_by_name(RunFlags& flags, std::string_view name) {
    if (const Result<RunFlagName> found = find_named(run_flag_names, "flag", name)) {
        flags.*found->flag = true;
        return {};
    }
    Result<void> set = set_by_name(flags.mover, name);
    if (!set) set.error().message += ", " + joined(run_flag_names, ", ", &RunFlagName::name);
    return set;
}

Result<void> set_by_name(MoverFlags& flags, std::string_view name) {
    return find_named(mover_flag_names, "flag", name).map([&](const MoverFlagName& found) {
        flags.*found.flag = true;
    });
}

Result<void> set_by_name(Traits& traits, std::string_view name) {
    return find_named(trait_names, "trait", name).map([&](const TraitName& found) { traits.*found.trait = true; });
}

Result<void> set_by_name(std::uint32_t& state, std::string_view name) {
    if (const std::optional<std::uint32_t> word = parse_hex(name)) {
        state |= *word;
        return {};
    }
    return find_named(state_names, "state", name).map([&](const StateName& found) { state |= found.bit; });
}

std::vector<std::string> names_of(const MoverFlags& flags) {
    std::vector<std::string> names;
    for (const MoverFlagName& named : mover_flag_names) {
        if (flags.*named.flag) names.emplace_back(named.name);
    }
    return names;
}

std::vector<std::string> names_of(const RunFlags& flags) {
    std::vector<std::string> names = names_of(flags.mover);
    for (const RunFlagName& named : run_flag_names) {
        if (flags.*named.flag) names.emplace_back(named.name);
    }
    return names;
}

std::vector<std::string> names_of(const Traits& traits) {
    std::vector<std::string> names;
    for (const TraitName& named : trait_names) {
        if (traits.*named.trait) names.emplace_back(named.name);
    }
    return names;
}

std::vector<std::string> names_of_state(std::uint32_t state) {
    std::vector<std::string> names;
    for (const StateName& named : state_names) {
        if ((state & named.bit) != 0) names.emplace_back(named.name);
        state &= ~named.bit;
    }
    if (state != 0) names.push_back(fmt::format("0x{:08X}", state));
    return names;
}

}  // namespace datscope::tools
