#include "tools/cli/command.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <list>

#include "libdat/support/text.hpp"
#include "tools/cli/context.hpp"
#include "tools/io/last_resorts.hpp"
#include "tools/io/process.hpp"
#include "tools/json/printable.hpp"

namespace datscope::tools {

struct Command::State {
    CLI::App* app = nullptr;
    SharedOptions* shared = nullptr;
    OutputKind output_kind = OutputKind::file;
    std::function<void(Context&)> action;
    std::list<State> subcommands;
};

namespace {

constexpr int could_not_run = 2;
constexpr unsigned max_jobs = 256;
constexpr const char* out_of_memory = "out of memory; select less, or use fewer --jobs";

/// Takes the values as typed. CLI11 would split one that looks like [a,b] if the option could take several at once.
CLI::Option* add_text_option(CLI::App& app, const std::string& names, const std::string& value_name,
                             const std::string& help, const std::function<void(const std::string&)>& take) {
    const auto take_all = [take](const CLI::results_t& values) {
        for (const std::string& value : values) take(value);
        return true;
    };
    return app.add_option(names, take_all, help)->type_name(names.starts_with('-') ? value_name : "");
}

void add_dat_options(CLI::App& app, SharedOptions& shared, const std::string& group) {
    CLI::Option* dats = add_text_option(app, "--dats,--dat-dir", "DIR",
                                        "The folder with client_portal.dat and client_cell_1.dat (default: "
                                        "DATSCOPE_DAT_DIR, then the usual install folders)",
                                        [&shared](const std::string& value) { shared.dats = value; });
    dats->group(group);
    app.add_flag("--demo", shared.demo, "Use the sample world")->excludes(dats)->group(group);
}

Command::State& chosen_command(Command::State& tool) {
    for (Command::State& subcommand : tool.subcommands) {
        if (subcommand.app->parsed()) return subcommand;
    }
    return tool;
}

/// For someone who types a DAT folder with no option before it.
const char* folder_advice(Command::State& tool) {
    if (chosen_command(tool).app->get_option_no_throw("--dats") == nullptr) return "";
    for (const std::string& word : tool.app->remaining(true)) {
        std::error_code error;
        if (std::filesystem::is_directory(to_path(word), error)) return "; a folder of DATs goes after --dats";
    }
    return "";
}

[[noreturn]] void refuse_usage(Command::State& tool, std::string what) {
    const Command::State& command = chosen_command(tool);
    std::string name = tool.app->get_name();
    if (&command != &tool) name += " " + command.app->get_name();
    const auto name_of = [](const Command::State& subcommand) { return subcommand.app->get_name(); };
    if (!command.subcommands.empty()) what += "; the commands are " + joined(tool.subcommands, ", ", name_of);
    refuse(fmt::format("{}; see {} --help", what, name));
}

int run(const char* name, const char* description, std::vector<std::string> arguments, void (*define)(Command&)) {
    CLI::App app(description, name);
    app.allow_windows_style_options(false);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(28);
    app.set_version_flag("--version", fmt::format("{} (datscope) {}", name, version_text()),
                         "Print the version and exit");
    SharedOptions shared;
    Command::State tool{&app, &shared};
    Command command(tool);
    define(command);
    // People also type these before the subcommand.
    if (!tool.subcommands.empty() && app.get_option_no_throw("--dats") == nullptr) add_dat_options(app, shared, "");

    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& asked) {
        Output out;
        out.write(asked.get_name() == "CallForVersion" ? std::string(asked.what()) + "\n" : app.help());
        out.commit();
        return 0;
    } catch (const CLI::ParseError& error) {
        refuse_usage(tool, std::string(error.what()) + folder_advice(tool));
    }

    const Command::State& chosen = chosen_command(tool);
    if (!chosen.action) refuse_usage(tool, "no command was given");
    shared.output_kind = chosen.output_kind;
    Context context(name, std::move(arguments), shared);
    if (const std::string ending = context.output_extension();
        (ending == ".html" || ending == ".htm" || ending == ".glb") &&
        chosen.output_kind != OutputKind::file_or_scene) {
        refuse_usage(tool, "this command has no scene to write as " + ending);
    }
    return context.run(chosen.action);
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& description) {
    return Command(
        state_->subcommands.emplace_back(State{state_->app->add_subcommand(name, description), state_->shared}));
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
    state_->app->add_flag(names, value, help);
}

void Command::option(const std::string& names, const std::string& value_name, std::optional<std::string>& value,
                     const std::string& help) {
    add_text_option(*state_->app, names, value_name, help, [&value](const std::string& text) { value = text; });
}

void Command::option(const std::string& names, const std::string& value_name, std::optional<double>& value,
                     const std::string& help) {
    add_text_option(*state_->app, names, value_name, help, [&value, names](const std::string& text) {
        value = parse_float(text);
        if (!value) throw CLI::ValidationError(names, fmt::format("'{}' is not a finite number", excerpt(text)));
    });
}

void Command::option(const std::string& names, const std::string& value_name, std::vector<std::string>& values,
                     const std::string& help) {
    CLI::Option* added = add_text_option(*state_->app, names, value_name, help,
                                         [&values](const std::string& text) { values.push_back(text); });
    added->take_all();
    if (added->get_positional()) added->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
}

void Command::required(const std::string& names, const std::string& value_name, std::string& value,
                       const std::string& help) {
    add_text_option(*state_->app, names, value_name, help, [&value](const std::string& text) {
        value = text;
    })->required();
}

void Command::reads_dats() {
    add_dat_options(*state_->app, *state_->shared, "Options");
}

void Command::reads_server() {
    add_server_options(*this, state_->shared->server);
}

void Command::builds_world() {
    reads_dats();
    reads_server();
}

void Command::writes_output(const std::string& value_name, const std::string& help) {
    option("-o,--output", value_name, state_->shared->output, help);
}

void Command::writes_output_or_scene() {
    writes_output("FILE|SCENE",
                  "Write to this file instead of standard output. X.html is a 3D scene for a browser, and X.glb the "
                  "same for Blender; .zst compresses");
    state_->output_kind = OutputKind::file_or_scene;
}

void Command::writes_folder(const std::string& help) {
    writes_output("DIR", help);
    state_->output_kind = OutputKind::folder;
}

void Command::reports_findings() {
    builds_world();
    writes_output_or_scene();
    offers_json();
    offers_strict();
    FindingOptions& findings = state_->shared->findings;
    option("--worst,--show", "N", findings.worst,
           "Show this many findings of each cause in the text (default: up to 3)");
    option("--accept", "FILE", findings.accept, "Known findings, which are reported but do not fail the run");
    option("--write-accept", "FILE", findings.write_accept,
           "Write a file for --accept that lists this run's errors and warnings");
}

void Command::offers_json() {
    flag("--json", state_->shared->json, "Write JSON, as an -o name that ends in .json does");
}

void Command::offers_strict() {
    flag("--strict", state_->shared->strict, "Exit with 1 if any of the input is left unjudged, or has an unknown key");
}

void Command::runs_in_parallel() {
    add_text_option(
        *state_->app, "-j,--jobs", "N", "Threads to use (default: one for each core); the output is the same",
        [shared = state_->shared](const std::string& text) {
            if (!CLI::detail::lexical_cast(text, shared->jobs) || shared->jobs < 1 || shared->jobs > max_jobs) {
                throw CLI::ValidationError("--jobs", fmt::format("give a number from 1 to {}", max_jobs));
            }
        });
}

void Command::examples(std::initializer_list<const char*> lines) {
    std::string footer = "Examples:";
    for (const char* line : lines) footer += fmt::format("\n  {}", line);
    state_->app->footer(footer);
}

void Command::action(std::function<void(Context&)> run) {
    state_->action = std::move(run);
}

int run_tool(const char* name, const char* description, int argc, char** argv, void (*define)(Command&)) noexcept {
    try {
        os::prepare_standard_streams();
        os::end_if_out_of_memory(fmt::format("{}: {}\n", name, out_of_memory));
        return run(name, description, os::arguments(argc, argv), define);
    } catch (const ClosedPipe&) {
        return 0;
    } catch (const std::bad_alloc&) {
        std::fprintf(stderr, "%s: %s\n", name, out_of_memory);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", name, printable_line(error.what()).c_str());
    }
    return could_not_run;
}

}  // namespace datscope::tools
