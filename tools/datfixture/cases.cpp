// datfixture cases: queries aimed at the user's own walls, doorways and ledges, with retail's answers.
#include <fmt/core.h>

#include <cmath>

#include "libdat/support/text.hpp"
#include "libphysics/audit/engine/cases/case_maker.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/level_option.hpp"
#include "tools/cli/selection_options.hpp"
#include "tools/datfixture/commands.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/query_json.hpp"
#include "tools/json/query_output.hpp"
#include "tools/json/run_json.hpp"

namespace datscope::tools {
namespace {

struct CasesOptions {
    SelectionOptions selection;
    std::optional<double> count;
    std::optional<double> seed;
    std::optional<std::string> level;
};

std::uint32_t whole_number(std::string_view option, double value, double least, double most) {
    if (value < least || value > most || value != std::floor(value))
        refuse(fmt::format("{} takes a whole number from {:.0f} to {:.0f}", option, least, most));
    return static_cast<std::uint32_t>(value);
}

void run_cases(Context& context, const CasesOptions& options) {
    CaseRequest request;
    request.count = whole_number("--count", options.count.value_or(request.count), 1, CaseRequest::max_count);
    request.seed = whole_number("--seed", options.seed.value_or(request.seed), 0, UINT32_MAX);
    request.level = resolve_level(options.level);
    request.selection = resolve_selection(context, options.selection);
    require(resolve_mover(context.world(), {}));

    QueryRunner runner(context.world());
    const CasesMade made = make_cases(context.world(), request, [&](const std::string& name, const BatchQuery& query) {
        JsonWriter json;
        write_query(json.begin_object().field("name", name).key("query"), query);
        json.key("expect").begin_object();
        std::visit([&](const auto& typed) { write_answer_fields(json, require(runner.run(typed))); }, query);
        context.out().write_json(json.end_object().end_object().end_line().take_text());
    });
    if (made.count == 0) refuse("no case could be made: nothing that is selected has ground to stand on");
    context.say(
        fmt::format("{}{}, which meet {} of the model's {} rules{}", counted(made.count, "case"),
                    made.count < request.count ? fmt::format(" of the {} asked for", with_commas(request.count)) : "",
                    made.rules_met.size(), made.rules_met.size() + made.rules_not_met.size(),
                    made.rules_not_met.empty() ? "" : "; not " + joined(made.rules_not_met, ", ")));
}

}  // namespace

void add_cases_command(Command& tool) {
    Command command = tool.subcommand(
        "cases", "Make movement cases from your own landblocks, for dataudit movement or a client's CI");
    auto& options = command.action(run_cases);
    add_selection_options(command, options.selection);
    command.option("--count", "N", options.count, "How many; by default 1000");
    command.option("--seed", "N", options.seed, "The same seed gives the same cases; by default 1");
    add_level_option(command, options.level);
    command.builds_world();
    command.writes_output();
    command.examples({"datfixture cases --demo --landblock 7F7F --count 100 -o cases.jsonl"});
}

}  // namespace datscope::tools
