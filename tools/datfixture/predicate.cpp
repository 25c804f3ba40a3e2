// datfixture predicate

#include <set>

#include "datscope/physics/inclusion.hpp"
#include "libdat/support/text.hpp"
#include "tools/cli/context.hpp"
#include "tools/datfixture/commands.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/flag_names.hpp"
#include "tools/json/query_json.hpp"

namespace datscope::tools {
namespace {

constexpr std::uint32_t mover_guid = 0x50000001;
constexpr std::uint32_t target_guid = 0x80000001;
constexpr std::uint32_t bystander_guid = 0x80000002;

struct NamedMover {
    std::string_view name;
    MoverFlags flags;
    std::uint32_t aimed_at = 0;

    Mover mover() const { return {.flags = flags, .guid = mover_guid, .target = aimed_at}; }
};

/// Only the flags that the predicate asks for.
constexpr std::array<NamedMover, 12> movers{{
    {"creature", {}},
    {"player", {.player = true}},
    {"pk", {.player = true, .pk = true}},
    {"pklite", {.player = true, .pk_lite = true}},
    {"impenetrable", {.impenetrable = true, .player = true}},
    {"ethereal_player", {.player = true, .ethereal = true}},
    {"ignores_creatures", {.player = true, .ignore_creatures = true}},
    {"camera", {.viewer = true}},
    {"missile", {.missile = true}},
    {"missile_aimed_at_it", {.missile = true}, target_guid},
    {"missile_aimed_elsewhere", {.missile = true}, bystander_guid},
    {"ethereal_missile", {.ethereal = true, .missile = true}},
}};

constexpr std::array<std::optional<Traits>, 7> weenies{
    std::nullopt,
    Traits{},
    Traits{.creature = true},
    Traits{.creature = true, .player = true},
    Traits{.creature = true, .player = true, .pk = true},
    Traits{.creature = true, .player = true, .pk_lite = true},
    Traits{.creature = true, .player = true, .impenetrable = true},
};

/// Every combination of the four bits that matter, then alone each bit that is only said to.
std::vector<std::uint32_t> target_states() {
    using namespace physics_state;
    constexpr std::uint32_t deciding = is_static | ethereal | ignore_collisions | missile;
    std::vector<std::uint32_t> states;
    for (std::uint32_t state = 0; state <= deciding; ++state) {
        if ((state & ~deciding) == 0) states.push_back(state);
    }
    for (const StateName& name : state_names) {
        if ((name.bit & deciding) == 0) states.push_back(name.bit);
    }
    return states;
}

std::vector<Target> targets() {
    std::vector<Target> all;
    for (const std::optional<Traits>& weenie : weenies) {
        for (const std::uint32_t state : target_states()) all.push_back({state, weenie, weenie ? target_guid : 0});
    }
    all.push_back({.weenie = Traits{}, .guid = target_guid, .attached = true});
    all.push_back({.weenie = Traits{.creature = true}, .guid = mover_guid});
    return all;
}

void write_inclusion_fields(JsonWriter& json, const Inclusion& answer) {
    json.field("verdict", answer.verdict).field("branch", answer.branch).field("overlap_only", answer.overlap_only);
}

void write_case(JsonWriter& json, const NamedMover& named, const Target& target) {
    json.begin_object().key("mover").begin_object().field("name", named.name).field("flags", named.flags);
    json.field("guid", Hex{mover_guid}).field("target", RecordId(named.aimed_at)).end_object();
    json.key("target").begin_object().field("state", names_of_state(target.state));
    json.field("state_word", Hex{target.state}).field("traits", target.weenie).field("guid", RecordId(target.guid));
    json.field("attached", target.attached).end_object();
    write_inclusion_fields(json, inclusion(named.mover(), target));
    json.key("probing_down").begin_object();
    write_inclusion_fields(json, inclusion(named.mover(), target, true));
    json.end_object().end_object();
}

std::set<InclusionBranch> branches_taken() {
    std::set<InclusionBranch> taken;
    for (const NamedMover& named : movers) {
        for (const Target& target : targets()) {
            for (const bool probing_down : {false, true})
                taken.insert(inclusion(named.mover(), target, probing_down).branch);
        }
    }
    return taken;
}

void write_table(JsonWriter& json) {
    json.objects("branches", branches_taken(),
                 [&](InclusionBranch branch) { json.field("branch", branch).field("condition", describe(branch)); });
    json.key("cases").begin_array();
    for (const NamedMover& named : movers) {
        for (const Target& target : targets()) write_case(json, named, target);
    }
    json.end_array();
}

std::string names_text(const std::vector<std::string>& names) {
    return names.empty() ? "-" : joined(names, "+");
}

std::string traits_text(const Target& target) {
    if (target.attached) return "(attached)";
    if (target.guid == mover_guid) return "(the mover)";
    if (!target.weenie) return "(no weenie)";
    return names_text(names_of(*target.weenie));
}

std::string table_text() {
    TextTable table({"mover", "target's traits", "target's state", "verdict", "branch", "test", "probing down"});
    for (const NamedMover& named : movers) {
        for (const Target& target : targets()) {
            const Inclusion answer = inclusion(named.mover(), target);
            const char* test = answer.verdict == Verdict::ignored ? "none" : answer.overlap_only ? "overlap" : "full";
            table.add_row({named.name, traits_text(target), names_text(names_of_state(target.state)), answer.verdict,
                           answer.branch, test, inclusion(named.mover(), target, true).verdict});
        }
    }
    TextTable legend({"branch", "is taken when (the first that applies)"});
    for (const InclusionBranch branch : branches_taken()) {
        legend.add_row({branch, describe(branch)});
    }
    return legend.text("") + "\n" + table.text("");
}

}  // namespace

void add_predicate_command(Command& tool) {
    Command command =
        tool.subcommand("predicate", "Retail's verdict for each mover against each target; needs no DATs");
    command.writes_output();
    command.offers_json();
    command.examples({"datfixture predicate", "datfixture predicate -o predicate.json"});
    command.action([](Context& context) { Report(context, "predicate").finish({table_text, write_table}); });
}

}  // namespace datscope::tools
