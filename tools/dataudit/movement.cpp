// dataudit movement
#include <fmt/core.h>

#include <cmath>

#include "libdat/support/text.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/level_option.hpp"
#include "tools/dataudit/commands.hpp"
#include "tools/engine/grading.hpp"
#include "tools/io/process.hpp"

namespace datscope::tools {
namespace {

struct MovementOptions {
    std::optional<std::string> cases;
    std::optional<std::string> answers;
    std::optional<std::string> engine;
    std::optional<std::string> level;
    std::optional<double> timeout;
    std::optional<double> causes;
};

std::unique_ptr<AnswerSource> open_answers(Context& context, const MovementOptions& options) {
    constexpr double default_timeout = 30;
    constexpr double max_timeout = 86'400;
    if (options.answers) return answers_in(context.input(*options.answers));
    const double seconds = options.timeout.value_or(default_timeout);
    if (seconds <= 0 || seconds > max_timeout)
        refuse(fmt::format("--timeout takes seconds, above 0 and at most {}", max_timeout));
    os::set_environment_variable("DATSCOPE_DAT_DIR", std::filesystem::absolute(context.dat_folder()));
    return require_for("--engine", answers_of(*options.engine, seconds));
}

void run_movement(Context& context, const MovementOptions& options) {
    if (options.answers.has_value() == options.engine.has_value())
        refuse("say whose answers to grade, with either --engine COMMAND or --answers FILE");
    if (!options.cases && !context.uses_demo())
        refuse("give CASES, which `datfixture cases` makes from your DATs; or --demo for the sample world's own");
    if (options.cases == "-" && options.answers == "-")
        refuse("the cases and the answers cannot both be standard input");
    const double causes = options.causes.value_or(10);
    if (causes < 0 || causes != std::floor(causes)) refuse("--causes takes a whole number");
    const Tier level = resolve_level(options.level);
    const World& world = context.world();

    std::vector<TextInput> files;
    if (options.cases) files.push_back(context.input(*options.cases));
    for (const char* name : {"queries.jsonl.zst", "runs.jsonl.zst"}) {
        if (!options.cases) files.push_back(context.input(to_utf8(context.dat_folder() / name)));
    }
    FindingReport report = context.finding_report("movement-audit");
    const std::unique_ptr<AnswerSource> source = open_answers(context, options);
    Grading grading(world, *source, report, level);
    for (TextInput& file : files) grading.grade_file(file, &file != &files.front());
    grading.finish(context.dats_option(), static_cast<std::size_t>(std::min(causes, 1000.0)));
}

}  // namespace

void add_movement_command(Command& tool) {
    Command command =
        tool.subcommand("movement", "Grade another engine's movement against retail's, and name the causes");
    auto& options = command.action(run_movement);
    command.option("CASES", "FILE", options.cases,
                   "Queries of datprobe batch, each with or without a name and an expected answer; with --demo, by "
                   "default the sample's own");
    command.option(
        "--engine", "COMMAND", options.engine,
        "Start this, write it one query on each line, and read one answer from each; DATSCOPE_DAT_DIR names the DATs");
    command.option("--answers", "FILE", options.answers,
                   "Or grade these: one line for each of the cases, in their order");
    add_level_option(command, options.level);
    command.option("--timeout", "SECONDS", options.timeout,
                   "How long the engine may take for one answer; by default 30");
    command.option("--causes", "N", options.causes, "How many causes the text shows with a case; by default 10");
    command.reports_findings();
    command.examples({"dataudit movement --demo --level 1 --engine \"datprobe batch -\"",
                      "datfixture cases --demo --landblock 7F7F --count 50 -o cases.jsonl",
                      "datprobe batch --demo cases.jsonl -o answers.jsonl",
                      "dataudit movement --demo cases.jsonl --answers answers.jsonl"});
}

}  // namespace datscope::tools
